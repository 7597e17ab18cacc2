package dev.sparkpredict.internal.trees;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Consecutive exits of a crown, few enough for a byte, or fewer bits, to tell them apart. A large
 * crown has several spans, and each keeps id 0 for the rows that leave by another.
 */
record Span(Crown crown, int from, int to) {
  static final int MOST_IDS = 256;

  /** How many spans of so many ids a crown of so many exits has. */
  static int count(int exits, int ids) {
    return exits <= ids ? 1 : 1 + (exits - 1) / (ids - 1);
  }

  static List<Span> of(Crown crown, int ids) {
    int exits = crown.exits.length;
    int length = exits <= ids ? exits : ids - 1;
    return IntStream.range(0, count(exits, ids))
        .mapToObj(i -> new Span(crown, i * length, Math.min(exits, (i + 1) * length)))
        .toList();
  }

  /** A Gray code, in which each boundary within the span changes a single bit. */
  int idOf(int exit) {
    int place = exit < from || exit >= to ? 0 : exit - from + firstPlace();
    return place ^ (place >> 1);
  }

  /** The length of a table that has a place for each id: a power of two. */
  int tableLength() {
    return Integer.highestOneBit(2 * (to - from + firstPlace()) - 1);
  }

  private int firstPlace() {
    return to - from == crown.exits.length ? 0 : 1;
  }
}
