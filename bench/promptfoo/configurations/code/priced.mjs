export default class {
  id = () => "priced";
  callApi = async (prompt) => ({ output: prompt, cost: 0.02, tokenUsage: { prompt: 3, completion: 4 } });
}
