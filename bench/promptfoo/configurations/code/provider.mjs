export default class Greeter {
  constructor(options) {
    this.mark = options.config.mark;
  }
  id() {
    return "greeter";
  }
  async callApi(prompt) {
    return { output: prompt + this.mark, tokenUsage: { prompt: 3, completion: 4, total: 7 } };
  }
}
