/**
 * Changes of one kind, made one after the other, all start from the puzzle before the first. So what one
 * of them cuts off is back once the next takes it back: a smaller size, fewer colours, a hole.
 */

import type { Edit, Scene } from "./engine/protocol";
import type { State } from "./state";

const KINDS = ["size", "colours", "rule", "hole"];

/** The state to start from, and the edits that lead from there to the wanted one. */
interface Plan {
  start: State;
  edits: Edit[];
}

export class Series {
  private last: (Plan & { kind: string; end: Scene }) | null = null;

  plan(present: State, edit: Edit): Plan {
    const last = this.last;
    if (last?.end !== present.scene || last.kind !== kindOf(edit)) return { start: present, edits: [edit] };
    if (last.kind !== "hole") return { start: last.start, edits: [edit] };
    const others = last.edits.filter((own) => JSON.stringify(own) !== JSON.stringify(edit));
    return { start: last.start, edits: others.length < last.edits.length ? others : [...others, edit] };
  }

  keep(edit: Edit, plan: Plan, end: Scene): void {
    this.last = KINDS.includes(kindOf(edit)) ? { kind: kindOf(edit), ...plan, end } : null;
  }

  end(): void {
    this.last = null;
  }
}

function kindOf(edit: Edit): string {
  return typeof edit === "string" ? edit : Object.keys(edit).join();
}
