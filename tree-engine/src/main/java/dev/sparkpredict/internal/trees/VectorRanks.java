package dev.sparkpredict.internal.trees;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** The arithmetic of a {@link Ranker} before and after its look-up, on vectors. */
final class VectorRanks {
  private static final VectorSpecies<Integer> INTS = VectorRowSets.SPECIES.withLanes(int.class);
  private static final VectorSpecies<Float> FLOATS = INTS.withLanes(float.class);
  private static final int LANES = INTS.length();
  private static final int INFINITY_BITS = 0x7f800000;

  private VectorRanks() {}

  /** See {@link RowSets#estimateRanks}. */
  static boolean estimate(Ranker ranker, float[] values, int first, int rows, Workspace work) {
    int padded = (rows + LANES - 1) & -LANES;
    if (padded > rows) {
      System.arraycopy(values, first, work.floats, 0, rows);
      place(ranker.grid, work.floats, 0, padded, work.ranks, work.steps);
    } else {
      place(ranker.grid, values, first, rows, work.ranks, work.steps);
    }
    ranker.lookUp(work.ranks, padded);
    return carry(work.ranks, work.steps, padded);
  }

  /** As {@link Grid#cellOf} and {@link Grid#stepOf}. Clamping bits is quicker than floats. */
  private static void place(
      Grid grid, float[] values, int first, int rows, int[] cells, int[] steps) {
    int low = Float.floatToRawIntBits(grid.low());
    int high = Float.floatToRawIntBits(grid.high());
    for (int row = 0; row < rows; row += LANES) {
      IntVector bits =
          FloatVector.fromArray(FLOATS, values, first + row)
              .mul(grid.scale())
              .add(grid.offset())
              .reinterpretAsInts();
      IntVector isNaN = bits.and(Integer.MAX_VALUE).sub(INFINITY_BITS + 1).lanewise(ASHR, 31).not();
      IntVector place = bits.max(low).min(high).sub(low);
      place.lanewise(ASHR, grid.shift()).or(isNaN.and(grid.cells() - 1)).intoArray(cells, row);
      place.lanewise(LSHL, Integer.SIZE - grid.shift()).intoArray(steps, row);
    }
  }

  /** Turns entries into ranks, and tells that no value lay at the very step of a bound. */
  private static boolean carry(int[] entries, int[] steps, int rows) {
    IntVector nearest = IntVector.zero(INTS);
    for (int row = 0; row < rows; row += LANES) {
      IntVector sum =
          IntVector.fromArray(INTS, steps, row)
              .lanewise(LSHR, Integer.SIZE - Grid.STEP_BITS)
              .add(IntVector.fromArray(INTS, entries, row));
      sum.lanewise(LSHR, Grid.STEP_BITS).intoArray(entries, row);
      nearest = nearest.max(sum.and(Grid.LAST_STEP));
    }
    return nearest.reduceLanes(MAX) < Grid.LAST_STEP;
  }
}
