/** Takes boards in each form that users have them, and says what is wrong with a bad one. */

export interface Shape {
  rows: number;
  cols: number;
  symbols: string[];
  holes: Set<number>;
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** A colour for each square. `read` reads a text. */
export function coloursOf(board: unknown, shape: Shape, read: (text: string) => Uint8Array): Uint8Array {
  const { rows, cols, symbols, holes } = shape;
  if (typeof board === "string") return read(board);
  if (!isList(board)) throw new TypeError(`a board is text or a list, not ${board === null ? "null" : typeof board}`);
  const isFlat = board.length === rows * cols && !isList(board[0]);
  if (!isFlat && board.length > 0 && Array.from(board).every((row) => typeof row === "string"))
    return read(Array.from(board).join("\n"));
  if (!isFlat && board.length !== rows)
    throw new RangeError(`the board has ${board.length} items, not ${rows} rows or ${rows * cols} squares`);
  const colours = new Uint8Array(rows * cols);
  for (let row = 0; row < rows; row++) {
    const cells = isFlat ? board : board[row];
    if (!isList(cells) || (!isFlat && cells.length !== cols))
      throw new RangeError(`board[${row}] is not a row of ${cols} squares`);
    for (let col = 0; col < cols; col++) {
      const index = row * cols + col;
      const cell = cells[isFlat ? index : col];
      const colour = colourOf(cell, symbols);
      if (colour < 0 && !holes.has(index + 1)) {
        const place = isFlat ? `board[${index}]` : `board[${row}][${col}]`;
        const shown = typeof cell === "string" ? `"${cell}"` : String(cell);
        throw new RangeError(`${place} is ${shown}, but a colour is 0 to ${symbols.length - 1}, or its symbol`);
      }
      colours[index] = Math.max(colour, 0);
    }
  }
  return colours;
}

/** -1 for what is no colour. A number is always a colour, and never a symbol. */
function colourOf(cell: unknown, symbols: string[]): number {
  if (typeof cell === "string") return symbols.indexOf(cell);
  if (typeof cell === "boolean") return Number(cell);
  return typeof cell === "number" && Number.isInteger(cell) && cell >= 0 && cell < symbols.length ? cell : -1;
}

export function rowsOf(colours: Uint8Array | number[], cols: number): number[][] {
  return Array.from({ length: colours.length / cols }, (_, row) => [...colours.slice(row * cols, (row + 1) * cols)]);
}
