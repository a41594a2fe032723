// Counts the words, stems and phrases of a library of invented books, and reports on them: the
// commonest, the most telling for each book, anagrams, completions and a concordance.

let seed = 83;
function random(limit) {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) % limit;
}

const pick = (choices) => choices[random(choices.length)];

// The books.

const STOP_WORDS = new Set("the of and a to in is it that was for on with as by at".split(" "));
const ONSETS = "b br c ch d f g gr h k l m n p pl r s st t tr v w".split(" ");
const VOWELS = "a e i o u ea ou".split(" ");
const CODAS = ["", "", "n", "r", "l", "st", "m"];
const ENDINGS = ["", "", "", "", "s", "ed", "ing", "ly", "ness", "'s"];

function inventWord() {
  let word = "";
  for (let syllables = 1 + random(3); syllables > 0; syllables--) word += pick(ONSETS) + pick(VOWELS) + pick(CODAS);
  return word;
}

const VOCABULARY = Array.from({ length: 6000 }, inventWord);
const COMMON = [...STOP_WORDS];
const capitalize = (word) => word[0].toUpperCase() + word.substring(1);

// A few words are very common, and most are rare.
function chooseWord(topic) {
  if (random(5) < 2) return pick(COMMON);
  const rank = random(1 + random(1 + random(VOCABULARY.length)));
  return VOCABULARY[random(6) === 0 ? (topic + (rank % 40)) % VOCABULARY.length : rank] + pick(ENDINGS);
}

function inventSentence(topic) {
  const words = [];
  for (let count = 4 + random(14); count > 0; count--) {
    words.push(chooseWord(topic) + (count > 1 && random(9) === 0 ? "," : ""));
  }
  const sentence = capitalize(words.join(" ")) + pick([".", ".", ".", "?", "!"]);
  return random(7) === 0 ? `"${sentence}"` : sentence;
}

function wrap(text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    if (lines.at(-1).length + word.length >= width) lines.push("");
    lines[lines.length - 1] += word + " ";
  }
  return lines.map((line) => line.trimEnd()).join("\n");
}

function inventBook() {
  const topic = random(VOCABULARY.length);
  const paragraph = () => wrap(Array.from({ length: 3 + random(6) }, () => inventSentence(topic)).join(" "), 72);
  return { title: `The ${capitalize(VOCABULARY[topic])}`, text: Array.from({ length: 120 }, paragraph).join("\n\n") };
}

// Reading.

const isWordLetter = (letter) => (letter >= "a" && letter <= "z") || letter === "'";

function tokenize(line) {
  const words = [];
  let word = "";
  for (const letter of line.toLowerCase()) {
    if (isWordLetter(letter)) {
      word += letter;
    } else if (word) {
      words.push(word);
      word = "";
    }
  }
  return word ? [...words, word] : words;
}

const SUFFIXES = ["'s", "ness", "ing", "ed", "ly", "s"];

function stem(word) {
  const suffix = SUFFIXES.find((ending) => word.length > ending.length + 2 && word.endsWith(ending));
  return suffix ? word.slice(0, -suffix.length) : word;
}

class Counter {
  counts = new Map();
  total = 0;

  add(key, times = 1) {
    this.counts.set(key, (this.counts.get(key) ?? 0) + times);
    this.total += times;
  }

  addAll(other) {
    for (const [key, times] of other.counts) this.add(key, times);
  }

  top(count) {
    return [...this.counts].sort(byCountThenName).slice(0, count);
  }
}

function byCountThenName([firstName, firstCount], [secondName, secondCount]) {
  return secondCount - firstCount || (firstName < secondName ? -1 : 1);
}

function analyze({ title, text }) {
  const words = Object.create(null);
  const places = Object.create(null);
  const stems = new Counter();
  const phrases = new Counter();
  const lengths = [];
  const lines = text.split("\n");
  lines.forEach((line, number) => {
    let previous = null;
    for (const word of tokenize(line)) {
      words[word] = (words[word] || 0) + 1;
      lengths[word.length] = (lengths[word.length] || 0) + 1;
      if (STOP_WORDS.has(word)) {
        previous = null;
        continue;
      }
      const root = stem(word);
      stems.add(root);
      if (!(root in places)) places[root] = [];
      places[root].push(number);
      if (previous !== null) phrases.add(`${previous} ${root}`);
      previous = root;
    }
  });
  return { title, lines, words, places, stems, phrases, lengths };
}

// Questions.

function tellingStems(book, books) {
  const rarity = (root) => books.length / books.filter((other) => root in other.places).length - 1;
  const scores = Array.from(book.stems.counts, ([root, count]) => [root, count * rarity(root)]);
  return scores.sort(byCountThenName).slice(0, 3).map(([root]) => root);
}

function anagrams(words) {
  const groups = {};
  for (const word of words) {
    const letters = word.split("").sort().join("");
    if (Object.hasOwn(groups, letters)) groups[letters].push(word);
    else groups[letters] = [word];
  }
  return Object.values(groups).filter((group) => group.length > 2);
}

class Trie {
  root = { children: {}, count: 0 };

  insert(word, count) {
    let node = this.root;
    for (let i = 0; i < word.length; i++) node = node.children[word[i]] ??= { children: {}, count: 0 };
    node.count += count;
  }

  complete(prefix) {
    const found = [];
    const walk = (node, word) => {
      if (node.count > 0) found.push([word, node.count]);
      for (const letter in node.children) walk(node.children[letter], word + letter);
    };
    const start = [...prefix].reduce((node, letter) => node?.children[letter], this.root);
    if (start) walk(start, prefix);
    return found.sort(byCountThenName).slice(0, 3).map(([word]) => word);
  }
}

function concordance(book, root) {
  return book.places[root].slice(0, 5).map((number) => {
    const line = book.lines[number];
    const at = line.toLowerCase().indexOf(root);
    return `${String(number + 1).padStart(5)} ${line.slice(Math.max(0, at - 20), at).padStart(20)}${line.substr(at, 30)}`;
  });
}

// The report.

const formatCounts = (rows, total) =>
  rows.map(([name, count]) => `${name.padEnd(24, ".")}${String(count).padStart(6)} ${((100 * count) / total).toFixed(2)}%`);

function histogram(counts) {
  const most = Math.max(...counts.filter(() => true));
  return Array.from(counts, (count = 0, length) => `${length}\t${"#".repeat(Math.round((40 * count) / most))}`);
}

const books = Array.from({ length: 12 }, inventBook).map(analyze);
const allWords = {};
const allStems = new Counter();
const allPhrases = new Counter();
for (const book of books) {
  for (const word in book.words) allWords[word] = (allWords[word] ?? 0) + book.words[word];
  allStems.addAll(book.stems);
  allPhrases.addAll(book.phrases);
}

const trie = new Trie();
for (const [word, count] of Object.entries(allWords)) trie.insert(word, count);
const groups = anagrams(Object.keys(allWords));
for (const word of Object.keys(allWords)) if (allWords[word] === 1) delete allWords[word];

const report = [
  `${Object.keys(allWords).length} words appear more than once`,
  ...formatCounts(allStems.top(25), allStems.total),
  ...formatCounts(allPhrases.top(25), allPhrases.total),
  ...groups.slice(0, 20).map((group) => group.join(" = ")),
  ...ONSETS.map((prefix) => `${prefix}: ${trie.complete(prefix).join(", ")}`),
  ...books.flatMap((book) => {
    const telling = tellingStems(book, books);
    return [`${book.title}: ${telling.join(", ")}`, ...concordance(book, telling[0]), ...histogram(book.lengths)];
  }),
].join("\n");

let checksum = 0;
for (let i = 0; i < report.length; i++) checksum = (checksum * 31 + report.charCodeAt(i)) | 0;
print(report.length, checksum);
