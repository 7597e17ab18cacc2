package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.ROWS;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Features as unsigned ints that compare with the trunks' bounds as their values do, a row's all
 * together. A float is its own key, with its bits put in order; a double's key is its rank.
 *
 * <p>A feature has a key in which NaN is lowest, one in which it is highest, or both, as its splits
 * require. The first key of every row is zero.
 */
final class Keys {
  static final int HIGHEST = -1;
  private static final int UNUSED = -1;

  /** A feature whose values are all floats has no rankers. */
  private record Column(int feature, List<Ranker> rankers, int missingLow, int missingHigh) {}

  private final Map<Integer, Column> columns = new TreeMap<>();
  final int perRow;

  Keys(List<Crown> crowns, List<Term> features) {
    int places = 1;
    for (Map.Entry<Integer, Bounds> entry :
        Bounds.byFeature(crowns, Crown::splitsBelow).entrySet()) {
      int feature = entry.getKey();
      Bounds bounds = entry.getValue();
      List<Ranker> rankers =
          features.get(feature).precision() == Precision.FLOAT ? List.of() : bounds.rankers();
      int low = bounds.missingGoesLeft ? places++ : UNUSED;
      int high = bounds.missingGoesRight ? places++ : UNUSED;
      columns.put(feature, new Column(feature, rankers, low, high));
    }
    this.perRow = places;
  }

  private Column column(int feature) {
    return Objects.requireNonNull(columns.get(feature));
  }

  int placeOf(int feature, boolean missingIsHighest) {
    return missingIsHighest ? column(feature).missingHigh : column(feature).missingLow;
  }

  /** The key that a value's key exceeds exactly when the value exceeds this bound. */
  int keyOfBound(int feature, double bound) {
    List<Ranker> rankers = column(feature).rankers;
    if (rankers.isEmpty()) {
      return ordered(floatAtMost(bound));
    }
    int key = 1;
    for (Ranker ranker : rankers) {
      key += ranker.rankOf(bound);
    }
    return key;
  }

  /** The float that a float exceeds exactly when it exceeds this bound. */
  private static float floatAtMost(double bound) {
    float nearest = (float) bound;
    return nearest > bound ? Math.nextDown(nearest) : nearest;
  }

  private static int ordered(float number) {
    int bits = Float.floatToRawIntBits(number + 0f);
    return bits ^ (bits >> 31 | Integer.MIN_VALUE);
  }

  void fill(RowSets rowSets, Feature[] features, int rows, int[] keys, Workspace work) {
    for (int row = 0; row < rows; row++) {
      keys[row * perRow] = 0;
    }
    int[] some = work.leaves;
    for (Column column : columns.values()) {
      Feature feature = features[column.feature];
      for (int from = 0; from < rows; from += ROWS) {
        int count = Math.min(ROWS, rows - from);
        Arrays.fill(some, 0, count, 1);
        for (Ranker ranker : column.rankers) {
          ranker.addRanks(rowSets, feature, from, count, some, work);
        }
        if (column.rankers.isEmpty()) {
          order(feature, from, count, some);
        }
        place(feature, from, count, some, keys, column.missingLow, 0);
        place(feature, from, count, some, keys, column.missingHigh, HIGHEST);
      }
    }
  }

  private static void order(Feature feature, int from, int rows, int[] out) {
    for (int row = 0; row < rows; row++) {
      out[row] = ordered((float) feature.get(from + row));
    }
  }

  private void place(
      Feature feature, int from, int rows, int[] some, int[] keys, int place, int missing) {
    if (place != UNUSED) {
      for (int row = 0; row < rows; row++) {
        keys[(from + row) * perRow + place] =
            Double.isNaN(feature.get(from + row)) ? missing : some[row];
      }
    }
  }
}
