package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.ROWS;

import java.util.ArrayList;
import java.util.List;

/**
 * The kernel for trees too large to visit whole: bit-slices each crown, and walks the rest. Trees
 * are the outer loop, over thousands of rows, so that each is fetched into the cache only once.
 */
final class WalkKernel implements Kernel {
  private static final int SCRATCH_BYTES = 8 << 20;

  /** So many keep a circuit's steps from waiting on one another. */
  private static final int CROWNS_PER_FINDER = 4;

  /** Few enough that their keys stay in the first-level cache. */
  private static final int ROWS_PER_WALK = 256;

  private final RowSets rowSets;
  private final double[] start;
  private final ExitFinder[] finders;
  private final Keys keys;
  private final Trunk[] trunks;
  private final Leaves[] leaves;
  private final int blockRows;
  private final Conditions conditions;

  /** Whether the packed nodes have room for this ensemble's references. */
  static boolean fits(Ensemble ensemble) {
    int mostKeys = 2 * ensemble.readFeatures.length + 1;
    return ensemble.trees.stream().allMatch(tree -> Trunk.fits(tree, mostKeys));
  }

  WalkKernel(Ensemble ensemble, Leaves[] leaves, int crownExits, RowSets rowSets) {
    this.rowSets = rowSets;
    this.start = ensemble.start;
    this.leaves = leaves;
    List<Crown> crowns = ensemble.trees.stream().map(tree -> new Crown(tree, crownExits)).toList();
    Conditions.Builder questions =
        new Conditions.Builder(crowns, ExitFinder.localSlots(CROWNS_PER_FINDER, Span.MOST_IDS));
    List<ExitFinder> all = new ArrayList<>();
    for (int from = 0; from < crowns.size(); from += CROWNS_PER_FINDER) {
      int to = Math.min(crowns.size(), from + CROWNS_PER_FINDER);
      all.add(new ExitFinder(crowns.subList(from, to), Span.MOST_IDS, questions));
    }
    this.finders = all.toArray(ExitFinder[]::new);
    this.conditions = questions.build();
    this.keys = new Keys(crowns, ensemble.features);
    this.trunks = crowns.stream().map(crown -> new Trunk(crown, keys)).toArray(Trunk[]::new);
    int bytesPerRow = trunks.length + Integer.BYTES * keys.perRow + Double.BYTES * start.length;
    this.blockRows = Math.max(ROWS, Math.min(BLOCK_ROWS, SCRATCH_BYTES / bytesPerRow) & -ROWS);
  }

  @Override
  public int blockRows() {
    return blockRows;
  }

  @Override
  public void score(Feature[] features, int rows, double[][] sums, Workspace work) {
    int idStride = (rows + ROWS - 1) & -ROWS;
    long[] sets = work.rowSets(conditions.slots());
    byte[] ids = work.ids(trunks.length * idStride);
    for (int from = 0; from < rows; from += ROWS) {
      conditions.compute(rowSets, sets, features, from, rows, work);
      int offset = from;
      for (ExitFinder finder : finders) {
        finder.run(rowSets, sets);
        for (int span = 0; span < finder.spans(); span++, offset += idStride) {
          finder.writeIds(span, rowSets, sets, ids, offset);
        }
      }
    }

    int keyStride = keys.perRow;
    int[] rowKeys = work.keys(rows * keyStride);
    keys.fill(rowSets, features, rows, rowKeys, work);
    double[] rowSums = Leaves.startSums(start, rows, work);
    for (int t = 0; t < trunks.length; t++) {
      work.warmed += trunks[t].warm(rows);
      for (int from = 0; from < rows; from += ROWS_PER_WALK) {
        int count = Math.min(ROWS_PER_WALK, rows - from);
        trunks[t].walk(ids, t * idStride + from, count, rowKeys, from * keyStride, keyStride, work);
        leaves[t].addAll(work.leaves, from, count, features, rowSums);
      }
    }
    Leaves.copySums(rowSums, start.length, rows, sums);
  }
}
