package dev.sparkpredict.internal.trees;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One value at a time, since a value at a bound makes a ranker compare its whole block. */
class RankerTest {
  private static final int SEEDS = Integer.getInteger("fuzz.rounds", 12);

  @ParameterizedTest
  @CsvSource({
    "0,    1,      false",
    "0,    1,      true",
    "2020, 5,      false",
    "1e9,  1e3,    false",
    "1,    1e-6,   true",
    "0,    1e-44,  false",
    "0,    1e-300, true",
    "0,    1e38,   false",
    "-5,   1e30,   true",
  })
  void aRankIsTheNumberOfBoundsBelow(double centre, double spread, boolean skewed) {
    Workspace work = new Workspace();
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      DoubleSupplier draw =
          () ->
              centre
                  + spread * (skewed ? Math.exp(3 * random.nextGaussian()) : random.nextGaussian());
      double[] bounds = new double[1 + random.nextInt(seed % 2 == 0 ? 8 : 150)];
      Arrays.setAll(
          bounds, i -> i % 2 == 0 ? draw.getAsDouble() : (float) draw.getAsDouble() + 0.0);
      double[] distinct = Sorted.distinct(bounds);
      Ranker ranker = new Ranker(distinct);
      for (double bound : distinct) {
        double[] values = {
          bound,
          Math.nextUp(bound),
          Math.nextDown(bound),
          Math.nextUp((float) bound),
          Math.nextDown((float) bound),
          bound + spread * 1e-4,
          bound - spread * 1e-4,
          draw.getAsDouble(),
          -draw.getAsDouble()
        };
        for (double value : values) {
          Feature feature = new Feature();
          feature.pointAt(new double[] {value}, 0);
          check(ranker, distinct, feature, work);
          feature.pointAt(new float[] {(float) value}, 0);
          check(ranker, distinct, feature, work);
        }
      }
    }
  }

  private static void check(Ranker ranker, double[] bounds, Feature feature, Workspace work) {
    double value = feature.get(0);
    long below = Arrays.stream(bounds).filter(bound -> bound < value).count();
    for (RowSets rowSets : List.of(RowSets.BEST, new PlainRowSets())) {
      // What pads the vector must not be at a bound either.
      Arrays.fill(work.floats, 0, 16, Float.NaN);
      int[] rank = new int[1];
      ranker.addRanks(rowSets, feature, 0, 1, rank, work);
      assertThat(rank[0]).as("the rank of %s", value).isEqualTo(below);
    }
  }
}
