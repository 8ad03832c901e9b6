import { type Explanation, explain } from "../rejection.js";

/** `place` is a JSON Pointer into the History. */
export type Fault = Explanation & { place: string };

/** What a History hands in that cannot be used, each with the first fault that was found. */
export class Unusable {
  readonly #faults = new Map<string, Fault>();

  get faults(): Fault[] {
    return [...this.#faults.values()];
  }

  note(place: string, rejection: unknown): void {
    const fault = { place, ...explain(rejection) };
    if (!this.#faults.has(place)) this.#faults.set(place, fault);
  }

  /** Runs a step, and names the place if the step refuses it. */
  check<T>(place: string, step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      this.note(place, error);
      return undefined;
    }
  }
}
