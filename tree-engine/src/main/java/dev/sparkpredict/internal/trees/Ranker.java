package dev.sparkpredict.internal.trees;

import java.util.Arrays;

/**
 * Finds each value's rank: how many of a feature's sorted bounds it exceeds. A grid's cell has an
 * entry with the rank at its start, and with where its bound lies within it. Adding where a value
 * lies carries into the rank, unless the two are too near to tell apart: then a comparison settles
 * it. The few values that fall in a cell of several bounds are searched for afterwards.
 *
 * <p>Two results are loose, which spares the hot loop a branch: infinity may rank one past the last
 * bound, and NaN ranks as {@link #MISSING} or one more.
 */
final class Ranker {
  static final int MISSING_BIT = 14;
  static final int MOST_BOUNDS = (1 << MISSING_BIT) - 2;

  private static final int MISSING = 1 << MISSING_BIT;
  private static final int CROWDED_BIT = 15;
  private static final int CROWDED = 1 << CROWDED_BIT;
  private static final int CELLS_PER_BOUND = 8;

  final int count;

  /** The bounds, and then infinity up to a power of two, so that a mask can check an index. */
  private final double[] bounds;

  final Grid grid;
  private final int[] entries;

  /** Takes distinct bounds in ascending order. */
  Ranker(double[] distinct) {
    this.count = distinct.length;
    this.bounds = Arrays.copyOf(distinct, Integer.highestOneBit(2 * count + 1));
    Arrays.fill(bounds, count, bounds.length, Double.POSITIVE_INFINITY);
    int cells = Math.max(32, Integer.highestOneBit(2 * CELLS_PER_BOUND * count));
    this.grid = Grid.fitting(distinct, cells);
    this.entries = new int[cells];
    for (int cell = 0, next = 0; cell < cells - 1; cell++) {
      int first = next;
      while (next < count && grid.cellOf(distinct[next]) == cell) {
        next++;
      }
      boolean crowded = next > first + 1 || (next > first && Double.isInfinite(distinct[first]));
      int headroom = next > first && !crowded ? Grid.LAST_STEP - grid.stepOf(distinct[first]) : 0;
      entries[cell] = (crowded ? CROWDED | first : first) << Grid.STEP_BITS | headroom;
    }
    entries[cells - 1] = MISSING << Grid.STEP_BITS;
  }

  /** How many of the bounds a number exceeds. */
  int rankOf(double number) {
    return Sorted.countBelow(bounds, 0, count, number);
  }

  /** Reads the table in order, which fills the cache far sooner than these rows' look-ups would. */
  int warm(int rows) {
    int sum = 0;
    for (int i = 0; i < entries.length && entries.length < 16L * rows; i += 16) {
      sum += entries[i];
    }
    return sum;
  }

  /** Puts the ranks of so many rows in the workspace. */
  void rank(RowSets rowSets, Feature feature, int from, int rows, Workspace work) {
    int first = feature.offset + from;
    if (feature.isFloat) {
      if (!rowSets.estimateRanks(this, feature.floats, first, rows, work)) {
        settle(feature.floats, first, rows, work.ranks);
      }
    } else {
      FloatColumns.narrow(feature.doubles, first, work.floats, rows);
      if (!rowSets.estimateRanks(this, work.floats, 0, rows, work)) {
        settle(feature.doubles, first, rows, work.ranks);
      }
    }
    searchCrowded(feature, from, rows, work.ranks);
  }

  /** Adds each row's exact rank to its sum. What a missing value adds means nothing. */
  void addRanks(RowSets rowSets, Feature feature, int from, int rows, int[] sums, Workspace work) {
    rank(rowSets, feature, from, rows, work);
    for (int row = 0; row < rows; row++) {
      sums[row] += Math.min(count, work.ranks[row]);
    }
  }

  /** Replaces each cell with its entry. A vector gather would be slower on some machines. */
  void lookUp(int[] cells, int rows) {
    int[] table = entries;
    for (int row = 0; row < rows; row++) {
      cells[row] = table[cells[row] & (table.length - 1)];
    }
  }

  /** The rank at the start of each value's cell, for machines without vectors. */
  void rankCells(float[] values, int first, int rows, Workspace work) {
    float[] places = work.floats;
    System.arraycopy(values, first, places, 0, rows);
    grid.place(places, rows);
    int lowBits = Float.floatToRawIntBits(grid.low());
    int shift = grid.shift();
    int[] table = entries;
    int[] ranks = work.ranks;
    int last = table.length - 1;
    for (int row = 0; row < rows; row++) {
      int cell = Math.min(Grid.cellAt(places[row], lowBits, shift), last);
      ranks[row] = table[cell & last] >>> Grid.STEP_BITS;
    }
  }

  private void settle(float[] values, int first, int rows, int[] ranks) {
    for (int row = 0; row < rows; row++) {
      ranks[row] = settle(values[first + row], ranks[row]);
    }
  }

  private void settle(double[] values, int first, int rows, int[] ranks) {
    for (int row = 0; row < rows; row++) {
      ranks[row] = settle(values[first + row], ranks[row]);
    }
  }

  private int settle(double value, int rank) {
    // The sign of a difference is a comparison that cannot be compiled to a branch.
    double shortfall = bounds[rank & (bounds.length - 1)] - value;
    return rank + (int) (Double.doubleToRawLongBits(shortfall) >>> 63);
  }

  private void searchCrowded(Feature feature, int from, int rows, int[] ranks) {
    for (int eight = 0; eight < rows; eight += Byte.SIZE) {
      int any = ranks[eight] | ranks[eight + 1] | ranks[eight + 2] | ranks[eight + 3];
      any |= ranks[eight + 4] | ranks[eight + 5] | ranks[eight + 6] | ranks[eight + 7];
      if (any >= CROWDED) {
        searchEight(feature, from, eight, Math.min(Byte.SIZE, rows - eight), ranks);
      }
    }
  }

  private void searchEight(Feature feature, int from, int first, int rows, int[] ranks) {
    int crowded = 0;
    for (int i = 0; i < rows; i++) {
      crowded |= ranks[first + i] >>> CROWDED_BIT << i;
    }
    for (; crowded != 0; crowded &= crowded - 1) {
      int row = first + Integer.numberOfTrailingZeros(crowded);
      ranks[row] = search(ranks[row] - CROWDED, feature.get(from + row));
    }
  }

  /** The rank of a number, from a guess that is at most one too high. */
  private int search(int near, double number) {
    int low = Math.max(0, near - 1);
    int high = Math.min(count, near + 3);
    return low + Sorted.countBelow(bounds, low, bounds[high - 1] < number ? count : high, number);
  }
}
