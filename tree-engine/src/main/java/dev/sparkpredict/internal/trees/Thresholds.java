package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.ROWS;
import static dev.sparkpredict.internal.trees.RowSets.WORDS;
import static dev.sparkpredict.internal.trees.RowSets.at;

import dev.sparkpredict.internal.trees.Circuit.Condition;
import java.util.Arrays;

/**
 * For one feature, the sets from which the rows above any of its bounds follow in two operations.
 *
 * <p>A rank is cut into a coarse and a fine digit, and each digit value has the set of rows whose
 * digit is at least that. So a thousand bounds take some sixty sets, which stay in the cache.
 */
final class Thresholds {
  private final int feature;
  private final Ranker ranker;
  private final int fineBits;
  private final int coarseBits;
  private final int blocksAhead;

  // Slots: for each block ranked ahead, the bits of its ranks and its missing rows; the fine sets;
  // the coarse sets, and an empty one after them; and, if any split sends missing rows right, those
  // again with the missing rows added.
  private final int bitsSlot;
  private final int fineSlot;
  private final int coarseSlot;
  private final int withMissingSlot;
  final int endSlot;

  Thresholds(
      int feature, Ranker ranker, boolean missingEverGoesRight, int blocksAhead, int firstSlot) {
    this.feature = feature;
    this.ranker = ranker;
    int rankBits = Integer.SIZE - Integer.numberOfLeadingZeros(ranker.count + 1);
    this.fineBits = (rankBits + 1) / 2;
    this.coarseBits = rankBits - fineBits;
    this.blocksAhead = blocksAhead;
    this.bitsSlot = firstSlot;
    // The last block's bits need room for all sixteen.
    this.fineSlot = bitsSlot(blocksAhead - 1) + Short.SIZE;
    this.coarseSlot = fineSlot + (1 << fineBits);
    this.withMissingSlot = coarseSlot + (1 << coarseBits) + 1;
    this.endSlot = withMissingSlot + (missingEverGoesRight ? (1 << coarseBits) + 1 : 0);
  }

  /** Whether a bound of this feature is among these, given that it is in no earlier ones. */
  boolean covers(double bound) {
    return ranker.rankOf(bound) < ranker.count;
  }

  /** The condition that a row exceeds one of the bounds. */
  Condition above(double bound, boolean orMissing) {
    int rank = ranker.rankOf(bound) + 1;
    int coarse = (orMissing ? withMissingSlot : coarseSlot) + (rank >> fineBits);
    return new Condition(coarse, fineSlot + (rank & ((1 << fineBits) - 1)));
  }

  Condition missing() {
    return Condition.ofSlot(endSlot - 1);
  }

  private int bitsSlot(int block) {
    return bitsSlot + block * (fineBits + coarseBits + 1);
  }

  /** Fills the sets for the block from this row on. The blocks must come in order, from row 0. */
  void compute(
      RowSets rowSets, long[] sets, Feature[] features, int from, int allRows, Workspace work) {
    int block = from / ROWS % blocksAhead;
    if (block == 0) {
      rankAhead(rowSets, sets, features[feature], from, allRows, work);
    }
    int bits = bitsSlot(block);
    int missing = bits + fineBits + coarseBits;
    rowSets.atLeast(sets, bits, fineBits, missing, fineSlot);
    rowSets.atLeast(sets, bits + fineBits, coarseBits, missing, coarseSlot);
    Arrays.fill(sets, at(withMissingSlot - 1), at(withMissingSlot), 0);
    rowSets.union(sets, withMissingSlot, coarseSlot, endSlot - withMissingSlot, missing);
  }

  /** Ranks several blocks while the ranker's table is in the cache. */
  private void rankAhead(
      RowSets rowSets, long[] sets, Feature values, int from, int allRows, Workspace work) {
    work.warmed += ranker.warm(Math.min(allRows - from, blocksAhead * ROWS));
    for (int block = 0, row = from; block < blocksAhead && row < allRows; block++, row += ROWS) {
      int bits = bitsSlot(block);
      ranker.rank(rowSets, values, row, Math.min(ROWS, allRows - row), work);
      rowSets.fromNumbers(work.ranks, sets, bits);
      System.arraycopy(
          sets, at(bits + Ranker.MISSING_BIT), sets, at(bits + fineBits + coarseBits), WORDS);
    }
  }
}
