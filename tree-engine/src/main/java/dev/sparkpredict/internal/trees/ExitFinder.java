package dev.sparkpredict.internal.trees;

import java.util.List;

/** Finds, for each {@link Span} of a few crowns, a byte for each row that says where it leaves. */
final class ExitFinder {
  private final Circuit circuit;
  private final int bitsSlot;
  private final int spanCount;

  /** The slots that a finder's circuit can need: routing, partial XORs and the bits of the ids. */
  static int localSlots(int spans, int idsPerSpan) {
    return Circuit.FIRST_LOCAL + spans * (idsPerSpan * 3 / 2 + Byte.SIZE);
  }

  ExitFinder(List<Crown> crowns, int idsPerSpan, Conditions.Builder conditions) {
    Routing routing = new Routing(crowns, conditions);
    this.spanCount =
        crowns.stream().mapToInt(crown -> Span.count(crown.exits.length, idsPerSpan)).sum();
    this.bitsSlot = routing.circuit.reserve(spanCount * Byte.SIZE);
    for (int c = 0, slot = bitsSlot; c < crowns.size(); c++) {
      for (Span span : Span.of(crowns.get(c), idsPerSpan)) {
        for (int bit = 0; bit < Byte.SIZE; bit++) {
          Ints changes = new Ints();
          for (int exit = span.from(); exit <= span.to(); exit++) {
            boolean flips = ((span.idOf(exit) ^ span.idOf(exit - 1)) >> bit & 1) != 0;
            if (flips && exit < span.crown().exits.length) {
              changes.add(routing.atOrPast(c, exit));
            }
          }
          routing.circuit.xor(slot++, changes);
        }
      }
    }
    this.circuit = routing.circuit.build();
  }

  int spans() {
    return spanCount;
  }

  void run(RowSets rowSets, long[] sets) {
    circuit.run(rowSets, sets);
  }

  /** The first of the eight slots that hold the bits of a span's ids, after each {@link #run}. */
  int slotOf(int span) {
    return bitsSlot + span * Byte.SIZE;
  }

  /** Writes a span's 512 ids, once after each {@link #run}. */
  void writeIds(int span, RowSets rowSets, long[] sets, byte[] ids, int offset) {
    rowSets.toBytes(sets, slotOf(span), ids, offset);
  }
}
