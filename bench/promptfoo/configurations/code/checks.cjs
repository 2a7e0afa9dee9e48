module.exports.short = (output, context) => output.length <= context.config.most;
module.exports.city = (output) => JSON.parse(output).city;
