package dev.sparkpredict.internal.trees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sparkpredict.Batch;
import dev.sparkpredict.Input;
import dev.sparkpredict.Predictions;
import dev.sparkpredict.Predictor;
import dev.sparkpredict.Signature;
import dev.sparkpredict.Type;
import dev.sparkpredict.internal.trees.Kernels.Kind;
import dev.sparkpredict.internal.trees.RandomForest.LeafKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kernel, with vectors and without, gives the bits of a recursive walk. */
class KernelPropertyTest {
  private static final int SEEDS = Integer.getInteger("fuzz.rounds", 12);
  private static final int[] BATCH_SIZES = {1, 63, 512, 700, 5, 4200};

  @Test
  void testsRunWithTheVectorApi() {
    assertThat(RowSets.BEST.getClass().getSimpleName()).isEqualTo("VectorRowSets");
  }

  @ParameterizedTest(name = "{0} kernel, {1} leaves, up to {2} trees of {3} leaves")
  @CsvSource({
    "ROW,   ANY,    10,  100",
    "ROW,   LINEAR, 10,  20",
    "TABLE, ANY,    23,  256",
    "TABLE, ANY,    40,  3",
    "TABLE, ANY,    30,  80",
    "TABLE, ANY,    9,   2500",
    "VOTE,  VOTES,  12,  1500",
    "VOTE,  VOTES,  900, 4",
    "WALK,  ANY,    9,   2500",
    "WALK,  VOTES,  9,   600",
    "WALK,  LINEAR, 9,   400",
  })
  void kernelEqualsARecursiveWalk(Kind kind, LeafKind leaves, int mostTrees, int mostLeaves) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 31L + mostLeaves);
      RandomForest forest =
          new RandomForest(random, leaves, 1 + random.nextInt(mostTrees), mostLeaves);
      check(
          forest,
          random,
          "seed " + seed,
          List.of(
              ensemble -> new Kernels(ensemble, RowSets.BEST).of(kind).orElseThrow(),
              ensemble -> new Kernels(ensemble, new PlainRowSets()).of(kind).orElseThrow(),
              ensemble -> new Kernels(ensemble, RowSets.BEST).best()));
    }
  }

  /** Whichever way this machine would choose, and however large the trees. */
  @ParameterizedTest
  @ValueSource(ints = {5, 70, 600})
  void bothWaysOfAddingLeavesEqualARecursiveWalk(int mostLeaves) {
    for (int seed = 0; seed < SEEDS / 2; seed++) {
      Random random = new Random(seed * 37L + mostLeaves);
      check(
          new RandomForest(random, LeafKind.ANY, 1 + random.nextInt(9), mostLeaves),
          random,
          "seed " + seed,
          List.of(
              e -> new TableKernel(e, new VectorSums(e, RowSets.BEST), RowSets.BEST),
              e -> new TableKernel(e, new LookUpSums(e, RowSets.BEST), RowSets.BEST)));
    }
  }

  @Test
  void anEnsembleOfNoTreesGivesItsStart() {
    Random random = new Random(1);
    RandomForest forest = new RandomForest(random, LeafKind.ANY, 0, 1);
    check(forest, random, "empty", List.of(e -> new Kernels(e, RowSets.BEST).best()));
  }

  @ParameterizedTest
  @ValueSource(ints = {63, 64, 65, 126, 127, 255, 256, 257, 510, 511, 1020, 1021})
  void tablesReachEveryLeafAroundTheEndOfASpan(int leaves) {
    TreeBuilder ladder = new TreeBuilder(0, 1);
    for (int rung = 0; rung < leaves - 1; rung++) {
      ladder.split(2 * rung, 0, Comparison.AT_MOST, rung, false, 2 * rung + 1, 2 * rung + 2);
      ladder.leaf(2 * rung + 1, rung + 0.5);
    }
    ladder.leaf(2 * leaves - 2, leaves - 0.5);
    Ensemble ensemble =
        new Ensemble(
            List.of(Term.input(0)), List.of(ladder.build(0)), new double[1], Precision.DOUBLE);
    Signature signature = Signature.regressor(List.of(Input.scalar("x", Type.DOUBLE)));
    Batch batch = new Batch(signature, leaves);
    Arrays.setAll(batch.doubles(0), row -> row);
    Predictions out = new Predictions(signature, leaves);
    new TreeModel()
        .values(List.of(ensemble.sum(0)))
        .build(signature, e -> new Kernels(e, RowSets.BEST).of(Kind.TABLE).orElseThrow())
        .predict(batch, out);
    assertThat(out.values())
        .containsExactly(IntStream.range(0, leaves).mapToDouble(row -> row + 0.5).toArray());
  }

  private static void check(
      RandomForest forest, Random random, String name, List<Function<Ensemble, Kernel>> kernels) {
    List<Input> inputs = new ArrayList<>();
    for (int i = 0; i < forest.features; i++) {
      inputs.add(Input.scalar("x" + i, random.nextBoolean() ? Type.FLOAT : Type.DOUBLE));
    }
    Signature signature = Signature.regressor(inputs, forest.outputs);
    Ensemble ensemble =
        forest.ensemble(IntStream.range(0, forest.features).mapToObj(Term::input).toList());
    TreeModel model =
        new TreeModel().values(IntStream.range(0, forest.outputs).mapToObj(ensemble::sum).toList());
    List<Predictor> predictors = kernels.stream().map(k -> model.build(signature, k)).toList();

    // All share one batch, and so one workspace, in which each finds the others' leftovers.
    Batch batch = new Batch(signature, 4200);
    Predictions out = new Predictions(signature, 4200);
    for (int i = 0; i < 2; i++) {
      batch.reset(BATCH_SIZES[random.nextInt(BATCH_SIZES.length)]);
      double[] expected = fill(batch, inputs, forest);
      for (Predictor predictor : predictors) {
        Arrays.fill(out.values(), -1);
        predictor.predict(batch, out);
        int mismatch = Arrays.mismatch(expected, Arrays.copyOf(out.values(), expected.length));
        assertThat(mismatch)
            .as("first wrong value: %s, kernel %d", name, predictors.indexOf(predictor))
            .isEqualTo(-1);
      }
    }
  }

  private static double[] fill(Batch batch, List<Input> inputs, RandomForest forest) {
    double[] expected = new double[batch.size() * forest.outputs];
    double[] values = new double[forest.features];
    for (int row = 0; row < batch.size(); row++) {
      for (int i = 0; i < values.length; i++) {
        if (inputs.get(i).type() == Type.FLOAT) {
          batch.floats(i)[row] = (float) forest.value(i);
          values[i] = batch.floats(i)[row];
        } else {
          values[i] = forest.value(i);
          batch.doubles(i)[row] = values[i];
        }
      }
      double[] sums = forest.expectedSums(values);
      System.arraycopy(sums, 0, expected, row * forest.outputs, forest.outputs);
    }
    return expected;
  }
}
