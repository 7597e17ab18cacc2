package dev.sparkpredict.internal.trees;

/** One way of computing an ensemble's sums. All give the same bits. */
interface Kernel {
  /** Enough rows that fetching a model into the cache costs each of them little. */
  int BLOCK_ROWS = 8 * RowSets.ROWS;

  /** Puts the sums of so many rows in a column for each output. */
  void score(Feature[] features, int rows, double[][] sums, Workspace work);

  /** How many rows the kernel does best with. It may be given more, or fewer. */
  default int blockRows() {
    return BLOCK_ROWS;
  }
}
