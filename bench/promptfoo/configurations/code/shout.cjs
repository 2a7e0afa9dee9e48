console.log(process.argv[2].toUpperCase(), JSON.parse(process.argv[4]).vars.name.length);
