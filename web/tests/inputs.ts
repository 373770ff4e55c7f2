// Inputs of unusual shapes, written on the spot.

function irName(name: string): string {
  const escaped = [...Buffer.from(name)].map((byte) => `\\${byte.toString(16).padStart(2, "0")}`);
  return `@"${escaped.join("")}"`;
}

function context(stack: number[], kind: string, hash: number, bytes: number): string {
  return `!{!{${stack.map((id) => `i64 ${id}`).join(", ")}}, !"${kind}", !{i64 ${hash}, i64 ${bytes}}}`;
}

function allocator(name: string, stackId: number, contexts: string[]): string {
  return `define void ${name}() {
  call ptr @_Znam(i64 8), !callsite !{i64 ${stackId}}, !memprof !{${contexts.join(", ")}}
  ret void
}`;
}

function caller(name: string, callee: string, stackId: number): string {
  return `define void ${name}(ptr %pointer) {\n  call void ${callee}(), !callsite !{i64 ${stackId}}\n  ret void\n}`;
}

function irModule(functions: string[]): string {
  return ["declare ptr @_Znam(i64)", ...functions, ""].join("\n");
}

/** One allocation that is split and also blocked by an indirect call. Every name starts with the given one. */
export function moduleNamed(name: string): string {
  const named = (suffix: string) => irName(name + suffix);
  return irModule([
    allocator(named("0"), 1, [
      context([1, 2], "cold", 1, 3000),
      context([1, 3, 4], "cold", 2, 1000),
      context([1, 3, 5], "notcold", 3, 500),
    ]),
    caller(named("1"), named("0"), 2),
    caller(named("2"), "%pointer", 3),
    caller(named("3"), named("2"), 4),
    caller(named("4"), named("2"), 5),
  ]);
}

/** Allocations site0, site1 and so on, in falling order of cold bytes. Their callers are not in the module. */
export function manyAllocations(count: number): string {
  return irModule(
    Array.from({ length: count }, (_, n) => {
      const id = 3 * n + 1;
      const contexts = [
        context([id, id + 1], "cold", id, count - n),
        context([id, id + 2], "notcold", id + 1, 1),
      ];
      return allocator(`@site${n}`, id, contexts);
    }),
  );
}

/** One allocation with callers user0, user1 and so on. Even ones are cold, and later ones are lighter. */
export function manyCallers(count: number): string {
  const users = Array.from({ length: count }, (_, n) => n);
  const contexts = users.map((n) =>
    context([1, n + 2], n % 2 ? "notcold" : "cold", n + 1, 1000 * (count - n)),
  );
  return irModule([
    allocator("@grab", 1, contexts),
    ...users.map((n) => caller(`@user${n}`, "@grab", n + 2)),
  ]);
}

/** A profile with a cold and a busy context of this depth, which differ only in their outermost frame. */
export function deepProfile(depth: number): string {
  const frame = (name: string) =>
    `          - { Function: ${name}, LineOffset: 1, Column: 1, IsInlineFrame: false }`;
  const shared = Array.from({ length: depth - 1 }, (_, n) => frame(`level${n}`)).join("\n");
  const site = (root: string, lifetime: number) => `      - Callstack:
${shared}
${frame(root)}
        MemInfoBlock:
          AllocCount: 1
          TotalSize: 4000
          TotalLifetime: ${lifetime}
          TotalLifetimeAccessDensity: 0`;
  return `---\nHeapProfileRecords:\n  - GUID: level0\n    AllocSites:\n${site("keep", 900_000)}\n${site("discard", 1)}\n`;
}

/**
 * With a cloning-cold-threshold of 90, these are the outcomes of its allocations:
 * - `first` has 6,000 B at risk: its stack ends in `middle`, which is cloned for `second`.
 * - `second` has 700 B hinted.
 * - `large` and `small` have 3,000 and 2,000 B missed, at the same indirect call in `dispatch`.
 * - `mostly` has 9,500 B hinted, and 500 B wrongly hinted with them.
 */
export function everyOutcome(): string {
  const pair = (cold: number[], coldBytes: number, other: number[], otherBytes: number) => [
    context(cold, "cold", 2 * cold[0], coldBytes),
    context(other, "notcold", 2 * cold[0] + 1, otherBytes),
  ];
  return irModule([
    allocator("@first", 1, pair([1, 3, 5], 6000, [1, 3, 6], 100)),
    allocator("@second", 2, pair([2, 4, 5, 7], 700, [2, 4, 5, 8], 100)),
    `define void @both() {
  call void @first(), !callsite !{i64 3}
  call void @second(), !callsite !{i64 4}
  ret void
}`,
    caller("@middle", "@both", 5),
    caller("@other", "@both", 6),
    caller("@idle", "@middle", 7),
    caller("@busy", "@middle", 8),
    allocator("@large", 11, pair([11, 13, 14], 3000, [11, 13, 15], 3000)),
    allocator("@small", 12, pair([12, 13, 14], 2000, [12, 13, 15], 2000)),
    allocator("@mostly", 21, pair([21, 22, 23], 9500, [21, 22, 24], 500)),
    caller("@dispatch", "%pointer", 13),
    caller("@keep", "@dispatch", 14),
    caller("@use", "@dispatch", 15),
    caller("@notify", "%pointer", 22),
    caller("@store", "@notify", 23),
    caller("@read", "@notify", 24),
  ]);
}
