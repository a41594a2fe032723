// Box2D alone does not check its result. This sums where the bodies of its last world came to be,
// to fewer digits than the engines' sines and cosines differ in.
/* global MakeNewWorld: writable */
/* exported box2dChecksum */

const box2dChecksum = (() => {
  const make = MakeNewWorld;
  let lastWorld;
  MakeNewWorld = () => (lastWorld = make());
  return () => {
    let sum = 0;
    for (let body = lastWorld.GetBodyList(); body; body = body.GetNext()) {
      sum += body.GetPosition().x + body.GetPosition().y;
    }
    return sum.toFixed(4);
  };
})();
