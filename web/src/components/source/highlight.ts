// Prism only cuts the text into tokens. No markup is ever made from a source.

import Prism from "prismjs/components/prism-core";
import "prismjs/components/prism-clike";
import "prismjs/components/prism-c";
import "prismjs/components/prism-cpp";

Prism.manual = true;

export interface Piece {
  text: string;
  type?: string;
}

function flatten(tokens: Prism.TokenStream, type?: string): Piece[] {
  if (typeof tokens === "string") return [{ text: tokens, type }];
  return Array.isArray(tokens)
    ? tokens.flatMap((token) => flatten(token, type))
    : flatten(tokens.content, tokens.type);
}

/** The pieces of each line. */
export function highlight(lines: string[]): Piece[][] {
  const text = lines.join("\n");
  const startsInComment = text.split("/*")[0]?.includes("*/");
  const grammar = Prism.languages.cpp as Prism.Grammar;
  const rows: Piece[][] = [[]];
  for (const { text: piece, type } of flatten(
    Prism.tokenize(`${startsInComment ? "/*" : ""}\n${text}`, grammar),
  )) {
    for (const [index, part] of piece.split("\n").entries()) {
      if (index > 0) rows.push([]);
      rows.at(-1)?.push({ text: part, type });
    }
  }
  return rows.slice(1);
}

/** The part of a line from one character up to another. */
export function slice(pieces: Piece[], from: number, to = Infinity): Piece[] {
  let end = 0;
  return pieces.flatMap(({ text, type }) => {
    const start = end;
    end += text.length;
    const part = text.slice(Math.max(0, from - start), Math.max(0, to - start));
    return part ? [{ text: part, type }] : [];
  });
}
