// An item of "string" and "number" is a word or a number. An item of "text" is a letter of one string.
/* global operation, integers, fractions, words */

/** @type {<Item>(name: string, make: (size: number) => Item[], step: (item: Item) => number) => void} */
const eachItem = (name, make, step) =>
  operation(name, make, (items) => {
    let sum = 0;
    for (let i = 0; i < items.length; i++) sum += step(items[i]);
    return sum;
  });

/**
 * Reads a letter, since an engine may put off the copying until then.
 * @param {string} text
 */
const finished = (text) => (text.charCodeAt(text.length >> 1) > 0 ? text : "");

operation("string: append", words, (all) => {
  let text = "";
  for (const word of all) text += word;
  return finished(text);
});
operation("string: append and read", words, (all) => {
  let text = "";
  for (const word of all) text = finished(text + word);
  return text;
});
operation("string: prepend and read", words, (all) => {
  let text = "";
  for (const word of all) text = finished(word + text);
  return text;
});
eachItem("string: concatenate", words, (word) => finished("<" + word + " class=" + word + ">").length);
eachItem("string: template", words, (word) => finished(`${word} has ${word.length} letters`).length);
eachItem("string: compare", words, (word) => (word < "market" ? 1 : word === "tide" ? 2 : 3));
eachItem("string: slice", words, (word) => word.slice(1, -1).length + word.substring(2).length);
eachItem("string: startsWith, endsWith", words, (word) => Number(word.startsWith("t") || word.endsWith("s")));
eachItem("string: pad, trim", words, (word) => word.padStart(9).trim().length);
eachItem("string: toLowerCase", words, (word) => word.toLowerCase().length);
eachItem("string: replace", words, (word) => finished(word.replace("e", "ee")).length);
eachItem("string: fromCharCode", integers, (n) => String.fromCharCode(32 + (n & 63)).length);

/** @param {number} size */
const prose = (size) => finished(words(12).join(" ").repeat(size / 60 + 1).slice(0, size));

operation("text: charCodeAt", prose, (text) => {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum += text.charCodeAt(i);
  return sum;
});
operation("text: index", prose, (text) => {
  let spaces = 0;
  for (let i = 0; i < text.length; i++) if (text[i] === " ") spaces++;
  return spaces;
});
operation("text: for-of", prose, (text) => {
  let spaces = 0;
  for (const letter of text) if (letter === " ") spaces++;
  return spaces;
});
operation("text: split into letters", prose, (text) => text.split(""));
operation("text: split into words", prose, (text) => text.split(" "));
operation("text: spread", prose, (text) => [...text]);
operation("text: indexOf", prose, (text) => text.indexOf("tides"));
operation("text: replaceAll", prose, (text) => finished(text.replaceAll(" ", "__")));
operation("text: toUpperCase", prose, (text) => text.toUpperCase());
operation("text: repeat", prose, (text) => finished("ab".repeat(text.length / 2)));

/** @param {number} size */
const numerals = (size) => integers(size).map(String);

eachItem("number: integer to string", integers, (n) => String(n * 1001).length);
eachItem("number: fraction to string", fractions, (n) => String(n).length);
eachItem("number: toFixed", fractions, (n) => n.toFixed(2).length);
eachItem("number: toString(16)", integers, (n) => n.toString(16).length);
eachItem("number: Number", numerals, (text) => Number(text));
eachItem("number: parseInt", numerals, (text) => parseInt(text, 10));
eachItem("number: parseFloat", numerals, (text) => parseFloat(text));
