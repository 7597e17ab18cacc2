package dev.sparkpredict.internal.trees;

/** A way to add up the leaves of a block of rows, from their ids and in the trees' order. */
interface LeafSums {
  /** About how many nanoseconds it takes a row to turn a span's bits into ids. */
  double ID_NANOS = 0.04;

  /** Adds the leaves of a few trees, whose ids their finder has just worked out. */
  interface Adder {
    void add(long[] sets, int firstSlot, int rows, Workspace work);
  }

  /** The most ids that a table may have. */
  int ids();

  /** About how many nanoseconds a table costs a row. */
  double nanosPerTable();

  /** About how many nanoseconds the leaves of a tree cost a row. */
  default double nanos(Tree tree) {
    return Span.count(tree.unfoldedSize(), ids()) * (ID_NANOS + tree.width * nanosPerTable());
  }

  /** The tables go by output, span and id. The length of each is a power of two. */
  Adder adder(ExitFinder finder, int firstOutput, double[][][] tables);

  /** How many slots it needs, from the first that it is given on. */
  int slots();

  /** Begins a block with each output's sum at its start. */
  void start(long[] sets, int firstSlot, int rows, Workspace work);

  /** Writes a column for each output, from row {@code from} on. */
  void finish(long[] sets, int firstSlot, int from, int rows, double[][] sums, Workspace work);
}
