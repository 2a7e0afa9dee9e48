const closers: (() => Promise<void>)[] = [];

/** For what would keep the process alive after its command has ended, however that ends. */
export function atEnd(close: () => Promise<void>): void {
  closers.push(close);
}

export async function closeAll(): Promise<void> {
  await Promise.all(closers.splice(0).map((close) => close()));
}
