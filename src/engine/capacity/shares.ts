/**
 * Divides places among keys. A key gets another only while it has fewer than are left, so one busy key takes half,
 * two take a third each, and a newcomer finds room.
 */
export class Shares {
  private readonly taken = new Map<string, number>();

  constructor(private left: number) {}

  get free(): number {
    return this.left;
  }

  /** The keys that have had their share. */
  get full(): string[] {
    return [...this.taken.keys()].filter((key) => !this.hasRoom(key));
  }

  /** False when the key has had its share. */
  take(key: string): boolean {
    if (!this.hasRoom(key)) return false;
    this.taken.set(key, (this.taken.get(key) ?? 0) + 1);
    this.left -= 1;
    return true;
  }

  giveBack(key: string): void {
    const kept = (this.taken.get(key) ?? 0) - 1;
    if (kept > 0) this.taken.set(key, kept);
    else this.taken.delete(key);
    this.left += 1;
  }

  private hasRoom(key: string): boolean {
    return (this.taken.get(key) ?? 0) < this.left;
  }
}
