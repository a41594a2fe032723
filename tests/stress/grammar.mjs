// The parts of which programs are made. "@rule" stands for one of that rule's lines, and a line that is repeated is
// likelier. Nothing here may depend on what the standard leaves to the engine, and no length may grow large.
//
// In an access, `o` is the receiver, `k` a key and `v` a value. generate.mjs defines the other names, and the rules
// `subject`, `aimed` and `read`.

/** @param {TemplateStringsArray} text */
const lines = ([text]) => text.split("\n").map((line) => line.trim()).filter(Boolean);
/** @param {TemplateStringsArray} text */
const words = ([text]) => text.trim().split(/\s+/);

const atoms = {
  name: words`a b c`,
  index: words`0 1 2 3 5`,
  length: words`0 1 2 3 4 7 20`,
  flag: words`true true false`,
  smi: words`0 1 2 7 (-3)`,
  number: words`@smi @smi 0.5 (-0) NaN (-2147483648)`,
  value: words`@smi @smi @number @number "text" undefined null f0 f1 f0 sly @lasting`,
  key: words`"@name" "@name" "@name" @index @index @index "@index" "length" symbol slyKey -1 1.5`,
  ownKey: words`"@name" "@name" "@name" @index symbol`,
  lasting: words`o0 o1 o2 o3 p0 p1`,
  prototype: words`p0 p1 p0 p1 A.prototype B.prototype F.prototype Array.prototype o0 null`,
  class: words`A B F L Array Object`,
  builtIn: words`Object.prototype Array.prototype Array.prototype String.prototype Number.prototype Function.prototype`,
};

const objects = {
  member: lines`
    @name: @number
    @name: @number
    @name: f0
    @index: @number
    @name() { return tick(@smi); }
    get @name() { return tick(this.z); }
    set @name(x) { this.z = tick(x); }
    x: 1
    y: 2
    length: 3`,
  plain: lines`
    ({})
    ({@name: @number})
    ({x: 1, @name: @number, @name: f1})
    ({@member, @member})
    ({@member, @member, @member})
    churn({@member, @member})`,
  array: lines`
    []
    [1, 2, 3]
    [@smi, @smi, @smi, @smi]
    [0.5, @number, 2.5]
    [1, , 3]
    [0.5, , , 1.5]
    ["text", f0, 2]
    [sly, , null]
    new Array(@length)
    new L(1, 2, 3)`,
  heir: lines`
    new A()
    new B()
    new F()
    Object.create(@prototype)
    ({__proto__: @prototype, @member})`,
  exotic: lines`
    (function (x, y) { return arguments; })(1, 2)
    (function () { "use strict"; return arguments; })(0.5, f0, 3)
    Object("xyz")
    (() => 1)
    B`,
  object: words`@plain @plain @heir @heir @heir @array @array @array @exotic`,
  receiver: words`@lasting @lasting @lasting @object @object @object @primitive`,
  primitive: words`"xyz" 7 0.5 true symbol @object @object`,
};

const accesses = {
  // They are combined so that instructions fuse.
  load: lines`
    o.@name
    o.@name
    o[k]
    o[k]
    o[@index]
    o.length
    o?.@name
    o.@name.@name
    o.@name()
    o.@name(v, k)
    o[k](v)
    @name
    g
    lexical
    f0(o)`,
  operator: words`+ - * & < <= == === || ??`,
  expression: lines`
    @load
    @load
    @load @operator @load
    @load @operator @number
    @load * @load + @load
    @load * 1073741824 + v
    (@load ? @load : v)
    [@load, @load]
    typeof @name
    typeof o + typeof @load
    k in o
    "@name" in o
    o instanceof @class
    o instanceof v
    Object.hasOwn(o, k)
    Reflect.get(o, k, v)
    f1.call(o, v)
    f1.apply(v, o)
    new F(v)
    new B(v)
    new o.@name(v)
    B.prototype.inherited.call(o, k)
    ({[k]: v, @name: @load})
    ({...o})
    Object.keys(o)
    Object.entries(o)
    JSON.stringify(o)`,
  store: lines`
    o.@name = v
    o.@name = v
    o.@name = v, o.@name = @smi
    o[k] = v
    o[k] = v
    o[@index] = v
    o[o.length] = v
    o.@name++
    o[@index] -= 0.5
    o.length = @length
    o.length = sly
    assignGlobal(v)
    g = v
    lexical = v
    delete o.@name
    delete o[k]
    new Stamp(o, v)
    B.prototype.assign.call(o, v)
    Object.assign(o, {@name: v, [k]: 1})
    Reflect.set(@lasting, k, v, o)`,
  position: words`0 1 2 -1 5 sly`,
  call: lines`
    push(v)
    push(v, @number)
    pop()
    shift()
    unshift(v)
    splice(@position, @position)
    splice(@position, 1, v, v)
    slice(@position)
    concat(o, v)
    fill(v, @position)
    copyWithin(@position, @position)
    reverse()
    indexOf(v, @position)
    lastIndexOf(v, @position)
    includes(v, @position)
    at(@position)
    with(@position, v)
    toReversed()
    toSpliced(@position, 1, v)
    flat()
    join(sly)
    forEach((x) => { tick(x); })
    map((x) => tick(x))
    flatMap((x) => tick([x]))
    filter((x) => tick(x))
    findLast((x) => tick(x === v))
    findIndex((x) => tick(x === v))
    every((x) => tick(x !== v))
    reduce((_, x) => see("x", tick(x)), 0)
    reduceRight((all, x) => tick(x))`,
  body: lines`
    return @expression;
    return @expression;
    return @load;
    return o instanceof @class;
    @store; return o;
    @store; return @expression;
    see("before", @load); @store; return @load;
    const {@name: x, [k]: y = v, ...rest} = o; see("x", x); see("y", y); return rest;
    const isSure = keyFilter(o); for (const key in o) if (isSure(key)) see(key, o[key]);
    const isSure = keyFilter(o); for (const key in o) if (isSure(key)) print(tick(key));
    let sum = 0; for (let i = 0; i < o.length && i < 6; i++) sum += o[i] * @number; return sum;
    for (let i = 0; i < 4; i++) o[i] = tick(v); return o;
    for (let i = 0; i < 3; i++) o[i] = @number; return o;
    for (const x of o) see("x", tick(x));
    const [x, , y = v] = o; return [x, y, ...o];
    return Array.from(o, tick);
    see("result", o.@call, 1); return o;
    see("result", o.@call, 1); return o;
    see("result", Object.setPrototypeOf(Object(o), Array.prototype).@call, 1); return o;`,
};

const changes = {
  target: words`@subject @subject @subject up(@subject) up(@subject) up(@subject) up(up(@subject)) @lasting`,
  holder: words`@target @target @target @target @target @builtIn globalThis`,
  descriptor: lines`
    {value: @value, writable: @flag, enumerable: @flag, configurable: true}
    {value: @value}
    {writable: false}
    {enumerable: @flag}
    {get() { return tick(@value); }, enumerable: @flag, configurable: true}
    {set(x) { tick(x); }, configurable: true}
    {get() { return tick(@smi); }, set(x) { tick(x); }, enumerable: true, configurable: @flag}`,
  change: lines`
    @holder.@name = @value
    @holder.@name = @value
    @holder[@ownKey] = @value
    @holder[@index] = @value
    delete @holder.@name
    delete @holder[@ownKey]
    Object.defineProperty(@holder, "@name", @descriptor)
    Object.defineProperty(@holder, @ownKey, @descriptor)
    Object.defineProperty(@holder, @index, @descriptor)
    Object.setPrototypeOf(@target, @prototype)
    Object.setPrototypeOf(@target, @plain)
    Object.@restrict(@target)
    @target.length = @length
    Object.defineProperty(@target, "length", {writable: false})
    Array.prototype.@resize
    churn(@target)
    widen(@target, @width)
    @target[600] = @value
    @collect`,
  restrict: words`freeze seal preventExtensions`,
  resize: words`push.call(@target,@value) shift.call(@target) unshift.call(@target,@value) splice.call(@target,1,1)`,
  width: words`3 3 10 10 10 40 130`,
  // A long offer after a short one runs the memory reducer.
  collect: words`morphic.gc() (morphic.idle(1),morphic.idle(1e9)) morphic.idle(0.02) morphic.idle(5)`,
  step: lines`
    change(() => @change);
    change(() => @change);
    change(() => @aimed);
    change(() => @aimed);
    later(1 + @index, () => @aimed);
    change(() => { @change; @change; });
    later(1 + @index, () => @change);
    later(1 + @index, () => { @change; @read; @change; });`,
};

/** @type {Record<string, string[]>} */
export const grammar = { ...atoms, ...objects, ...accesses, ...changes };

/**
 * Changes for an access whose text matches.
 * @type {[RegExp, string[]][]}
 */
export const aims = [
  [/./, lines`
    delete holderOf(@subject, "@name").@name
    Object.defineProperty(holderOf(@subject, "@name"), "@name", @descriptor)
    { const h = holderOf(@subject, "@name"); for (let i = 0; i < 4; i++) { h.@name = i; if (i === 2) @read; } }`],
  [/\bg\b/, lines`g = @value`],
  [/lexical/, lines`lexical = @value`],
  [/f0/, lines`f0 = function () { return tick(@smi); }`],
  [/f1/, lines`
    f1 = f0.bind(@lasting)
    Function.prototype.call = Function.prototype.apply = f0`],
  [/[ [(][abc]\b(?!:)|assignGlobal/, lines`
    globalThis.@name = @value
    Object.prototype.@name = @value
    delete globalThis.@name
    Object.defineProperty(globalThis, "@name", @descriptor)`],
  [/instanceof|new [FB]|B\.prototype/, lines`
    F.prototype = @prototype
    Object.setPrototypeOf(B, @class)
    Object.setPrototypeOf(up(@subject), @prototype)
    Object.defineProperty(@class, Symbol.hasInstance, {value: () => tick(@flag)})`],
  [/ in o\)|\.\.\.|Object\.(keys|entries)|JSON/, lines`
    Object.defineProperty(holderOf(@subject, "@name"), "@name", {enumerable: @flag})
    Object.defineProperty(@target, "@name", {enumerable: false})`],
  [/JSON/, lines`@target.toJSON = f0`],
  [/ of o|\.\.\.o\]|Array\.from/, lines`
    @target[Symbol.iterator] = function () { return tick([7, 8]).values(); }
    Object.getPrototypeOf([].values()).next = () => tick({done: true})
    Object.getPrototypeOf([].values()).return = () => tick({})`],
  [/"result"/, lines`
    @subject.length = @length
    @subject[@index] = @value
    Object.defineProperty(@class, Symbol.species, {value: @class})
    @target.constructor = @class
    @target[Symbol.isConcatSpreadable] = @flag
    Array.prototype.push = Array.prototype.pop = f1`],
];
