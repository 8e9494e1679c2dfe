/** A set that is gone through a share at a time, so that a round takes `shares` turns. */
export class Rota<Member> {
  private readonly shares: Set<Member>[];
  private count = 0;
  private added = 0;
  private turn = -1;

  /** A newcomer is visited in every `spacing`th turn, which must divide the round. */
  constructor(
    shares: number,
    private readonly spacing: number,
  ) {
    this.shares = Array.from({ length: shares }, () => new Set());
  }

  get size(): number {
    return this.count;
  }

  all(): Member[] {
    return [...new Set(this.shares.flatMap((share) => [...share]))];
  }

  add(member: Member): void {
    this.count++;
    const first = this.added++ % this.spacing;
    for (let turn = first; turn < this.shares.length; turn += this.spacing) this.shares[turn]?.add(member);
  }

  /** For a member of the present share. Its next visit is a whole round away, and so is each after that. */
  visitOnceARound(member: Member): void {
    for (const [turn, share] of this.shares.entries()) if (turn !== this.turn) share.delete(member);
  }

  delete(member: Member): void {
    if (this.shares.filter((share) => share.delete(member)).length > 0) this.count--;
  }

  nextShare(): Iterable<Member> {
    this.turn = (this.turn + 1) % this.shares.length;
    return this.shares[this.turn] ?? [];
  }
}
