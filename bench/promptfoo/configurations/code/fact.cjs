module.exports = (name, _prompt, vars) => ({ output: `A ${name} on ${vars.country}` });
