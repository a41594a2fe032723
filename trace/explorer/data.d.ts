// What json_outputs.cc gives the page. Times are in microseconds, and a row is named by its index.

type State = "uninitialised" | "monomorphic" | "polymorphic" | "megamorphic";
/** The program's own time, and that of cache misses, collection and recording. */
type Times = [number, number, number, number];

/** Each counts from 1. */
interface Place {
  source: number;
  line: number;
  column: number;
}

interface MapRow {
  id: number;
  /** A root, a map that adds a key, a locked one, a dictionary, a prototype's. */
  kind: 0 | 1 | 2 | 3 | 4;
  label: string;
  name: string;
  attributes: number;
  parent: number | null;
  origin: Place | null;
}

interface Site {
  place: Place;
  text: string;
  access: string;
  state: State;
  worst: State;
  misses: number;
  cost: number;
  maps: number[];
  moreMaps: boolean;
  history: { time: number; from: State; to: State; reason: string; map: number | null; key: string }[];
  laterSteps: number;
}

interface Finding {
  title: string;
  cause: string;
  remedy: string;
  cost: number;
  places: Place[];
  origins: (Place | null)[];
}

interface Conversion {
  place: Place | null;
  from: string;
  to: string;
  count: number;
}

interface Data {
  times: Times;
  samples: number;
  misses: number;
  collections: number;
  dropped: string;
  sources: { name: string; lines: string[] }[];
  maps: MapRow[];
  sites: Site[];
  findings: Finding[];
  elements: Conversion[];
  undone: (Conversion & { reason: string })[];
  functions: { name: string; place: Place | null; self: Times; total: number }[];
  lines: { place: Place; self: Times }[];
  calls: { caller: number | null; callee: number; self: number }[];
}

type Child = Node | string | null | false;

interface Column<Row> {
  title: string;
  /** A grid track's size. */
  width: string;
  /** What it sorts by. Numbers sort from the largest, and stand to the right unless `left`. */
  value: (row: Row) => number | string;
  cell?: (row: Row) => Child;
  left?: boolean;
}

/** What a tab shows. */
interface View {
  element: HTMLElement;
  /** Called each time that it has been put on the page. */
  shown: () => void;
}
