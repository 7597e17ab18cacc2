package dev.sparkpredict.internal.trees;

import java.util.Arrays;

/**
 * The part of a tree below its crown, laid out for many rows to walk with no branch.
 *
 * <p>A node is one long: the place of its key in a row, the index of its left child, and what a key
 * must add to carry into that index and so reach the right child, which comes next. A leaf reads
 * the zero key and is its own child, and holds its number where a split has its threshold. The
 * first nodes are the crown's exits, by id.
 */
final class Trunk {
  private static final int STEPS_PER_CHECK = 3;

  /** Where most rows take a short way through a deep tree, more would be wasted on them. */
  private static final int MOST_FIRST_STEPS = 8;

  private final int firstSteps;
  private final int placeShift;
  private final double[] scalarValues;
  private long[] nodes;
  private int count;

  /** Whether the index of a child and the place of a key can share an int. */
  static boolean fits(Tree tree, int keysPerRow) {
    long mostNodes = 2L * (tree.bounds.length + tree.splits()) + Span.MOST_IDS;
    return mostNodes < 1L << Integer.numberOfLeadingZeros(keysPerRow);
  }

  /** About how many steps a row takes below a crown of so many exits. */
  static double stepsBelow(int exits, int leaves, double meanDepth) {
    return meanDepth * (1 - Math.log(exits) / Math.log(leaves + 1.0));
  }

  Trunk(Crown crown, Keys keys) {
    Tree tree = crown.tree;
    double steps = stepsBelow(crown.exits.length, tree.unfoldedSize(), tree.meanDepth());
    this.firstSteps = (int) Math.min(MOST_FIRST_STEPS, Math.round(steps));
    this.placeShift = Integer.SIZE + Integer.numberOfLeadingZeros(keys.perRow);
    this.scalarValues = tree.width == 1 ? tree.values : new double[0];
    Span exits = new Span(crown, 0, crown.exits.length);
    this.count = exits.tableLength();
    this.nodes = new long[2 * count];
    long[] built = new long[tree.splits()];
    int[] below = crown.splitsBelow();
    for (int i = below.length - 1; i >= 0; i--) {
      int split = below[i];
      long left = tree.left[split] < 0 ? ~tree.left[split] : built[tree.left[split]];
      long right = tree.right[split] < 0 ? ~tree.right[split] : built[tree.right[split]];
      built[split] = split(tree, split, left, right, keys);
    }
    for (int exit = 0; exit < crown.exits.length; exit++) {
      int reference = crown.exits[exit];
      put(exits.idOf(exit), reference < 0 ? ~reference : built[reference]);
    }
    this.nodes = Arrays.copyOf(nodes, count);
  }

  private long split(Tree tree, int split, long left, long right, Keys keys) {
    int from = tree.boundStarts[split];
    int[] bounds = new int[tree.boundStarts[split + 1] - from];
    Arrays.setAll(bounds, i -> keys.keyOfBound(tree.features[split], tree.bounds[from + i]));
    int place = keys.placeOf(tree.features[split], tree.missingGoesRight[split]);
    long search = search(bounds, 0, bounds.length, place, left, right);
    // The highest key exceeds every bound, which is right only for an odd number of them.
    return tree.missingGoesRight[split] && bounds.length % 2 == 0
        ? node(Keys.HIGHEST - 1, place, search, right)
        : search;
  }

  /** A binary search among a split's bounds, for a row that exceeds from low to high of them. */
  private long search(int[] bounds, int low, int high, int place, long even, long odd) {
    if (low == high) {
      return low % 2 == 0 ? even : odd;
    }
    int middle = (low + high) >>> 1;
    long under = search(bounds, low, middle, place, even, odd);
    long over = search(bounds, middle + 1, high, place, even, odd);
    return node(bounds[middle], place, under, over);
  }

  private long node(int threshold, int place, long left, long right) {
    if (count + 2 > nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * count + 2);
    }
    int child = count;
    put(count++, left);
    put(count++, right);
    return (long) place << placeShift
        | (long) child << Integer.SIZE
        | Integer.toUnsignedLong(~threshold);
  }

  private void put(int index, long node) {
    nodes[index] = node >>> placeShift == 0 ? node | (long) index << Integer.SIZE : node;
  }

  /** Reads the nodes in order, which fills the cache far sooner than walking them would. */
  long warm(int rows) {
    long sum = 0;
    if (count < 32 * rows) {
      for (int i = 0; i < nodes.length; i += 8) {
        sum += nodes[i];
      }
      for (int i = 0; i < scalarValues.length; i += 8) {
        sum += Double.doubleToRawLongBits(scalarValues[i]);
      }
    }
    return sum;
  }

  /**
   * Walks rows from their exits to their leaves, whose numbers it puts in the workspace. All take a
   * few steps together, and then those that have arrived drop out.
   */
  void walk(
      byte[] ids, int firstId, int rows, int[] keys, int firstKey, int stride, Workspace work) {
    long[] walkers = work.walkers;
    int[] walkingRows = work.walkingRows;
    for (int row = 0; row < rows; row++) {
      walkers[row] = nodes[ids[firstId + RowSets.byteOf(row)] & 0xff];
      walkingRows[row] = row;
    }
    for (int walking = rows, steps = firstSteps; walking > 0; steps = STEPS_PER_CHECK) {
      for (int step = 0; step < steps; step++) {
        advance(walkers, walkingRows, walking, keys, firstKey, stride);
      }
      walking = dropArrived(walkers, walkingRows, walking, work.leaves);
    }
  }

  private void advance(long[] walkers, int[] rows, int walking, int[] keys, int first, int stride) {
    long[] nodes = this.nodes;
    int shift = placeShift;
    int childMask = (int) (1L << (shift - Integer.SIZE)) - 1;
    for (int i = 0; i < walking; i++) {
      long node = walkers[i];
      int key = keys[(first + rows[i] * stride + (int) (node >>> shift)) & (keys.length - 1)];
      walkers[i] = nodes[(int) ((node + Integer.toUnsignedLong(key)) >>> Integer.SIZE) & childMask];
    }
  }

  /**
   * Notes each walker's leaf, which stands only if it has arrived, and keeps the others. Loads come
   * in pairs before the stores, since on many virtual machines a load waits for the address of
   * every store before it.
   */
  private int dropArrived(long[] walkers, int[] rows, int walking, int[] leaves) {
    int kept = 0;
    int i = 0;
    for (; i + 1 < walking; i += 2) {
      long second = walkers[i + 1];
      int secondRow = rows[i + 1];
      kept = keep(walkers[i], rows[i], walkers, rows, kept, leaves);
      kept = keep(second, secondRow, walkers, rows, kept, leaves);
    }
    return i < walking ? keep(walkers[i], rows[i], walkers, rows, kept, leaves) : kept;
  }

  private int keep(long node, int row, long[] walkers, int[] rows, int kept, int[] leaves) {
    leaves[row] = (int) node;
    walkers[kept] = node;
    rows[kept] = row;
    return kept + (int) (-(node >>> placeShift) >>> 63);
  }
}
