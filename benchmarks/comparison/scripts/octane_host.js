// Stands in for Octane's own harness, which would run each program for a fixed time.
/* exported Benchmark, BenchmarkSuite, alert, runOctane */

const octaneParts = [];

function Benchmark(name, warmsUp, isDeterministic, iterations, run, setUp, tearDown) {
  octaneParts.push({ name, run, setUp, tearDown });
}

function BenchmarkSuite() {}

// Some of the programs report a wrong result this way. The others throw.
function alert(message) {
  throw new Error(message);
}

// Xorshift, so that every engine does the same work.
Math.random = (() => {
  let state = 49734321;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
})();

// `iterations` has a count for each part, by name.
function runOctane(iterations, checksum = Math.random) {
  for (const { name, run, setUp, tearDown } of octaneParts) {
    if (!(iterations[name] > 0)) throw new Error(`${name} has no count of iterations`);
    setUp?.();
    for (let i = 0; i < iterations[name]; i++) run();
    print(name, checksum());
    tearDown?.();
  }
}
