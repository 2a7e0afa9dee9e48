import { useEffect, useRef, useState } from "react";

const typingPauseMilliseconds = 200;

/** The answer to the latest question, which stays while the next is awaited. `ask` must keep its identity. */
export function useAnswer<Answer>(
  question: string | null,
  ask: ((question: string) => Promise<Answer>) | null,
): { answer: Answer | null; error: string | null; current: boolean } {
  const [state, setState] = useState<{
    question: string;
    answer: Answer | null;
    error: string | null;
  } | null>(null);
  const pause = useRef(0);
  useEffect(() => {
    if (question === null || !ask) return;
    let wanted = true;
    const timer = setTimeout(() => {
      pause.current = typingPauseMilliseconds;
      ask(question).then(
        (answer) => wanted && setState({ question, answer, error: null }),
        (error: Error) => wanted && setState({ question, answer: null, error: error.message }),
      );
    }, pause.current);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question, ask]);
  return {
    answer: state?.answer ?? null,
    error: state?.error ?? null,
    current: question === null || state?.question === question,
  };
}
