// Runs before a timed program, so that its time includes parsing but not the engine's start-up.
/* exported printElapsedTime */

const printElapsedTime = (() => {
  const start = performance.now();
  return () => print(performance.now() - start);
})();
