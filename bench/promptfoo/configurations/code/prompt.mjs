export default ({ vars }) => `What is the capital of ${vars.country}? {{fact}}`;
