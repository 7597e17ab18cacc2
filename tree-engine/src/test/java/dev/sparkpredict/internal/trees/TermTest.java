package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.Term.constant;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sparkpredict.Batch;
import dev.sparkpredict.Input;
import dev.sparkpredict.Predictions;
import dev.sparkpredict.Signature;
import dev.sparkpredict.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TermTest {
  private static final List<Input> INPUTS =
      List.of(
          Input.scalar("x", Type.DOUBLE),
          Input.scalar("colour", Type.STRING),
          Input.scalar("count", Type.LONG),
          new Input("pair", Type.FLOAT, List.of(2), false));
  private static final long BEYOND_DOUBLE = (1L << 60) + (1L << 36) + 1;
  private static final Term X = Term.input(0);

  private static Predictions score(TreeModel model, int width) {
    Signature signature = Signature.regressor(INPUTS, width);
    Batch batch = new Batch(signature, 4);
    System.arraycopy(new double[] {-1.5, -0.0, 2, NaN}, 0, batch.doubles(0), 0, 4);
    System.arraycopy(new String[] {"red", "blue", "pink", null}, 0, batch.strings(1), 0, 4);
    System.arraycopy(new long[] {8, BEYOND_DOUBLE, 3, 8}, 0, batch.longs(2), 0, 4);
    batch.setMissing(2, 3);
    System.arraycopy(new float[] {1, 2, 3, 4, 5, 6, 7, 8}, 0, batch.floats(3), 0, 8);
    Predictions out = new Predictions(signature, 4);
    model.build(signature).predict(batch, out);
    return out;
  }

  private static double[] values(Term... terms) {
    return score(new TreeModel().values(List.of(terms)), terms.length).values();
  }

  @Test
  void readsEachTypeOfInput() {
    assertThat(values(Term.input(3, 1))).containsExactly(2, 4, 6, 8);
    assertThat(values(Term.input(2))).containsExactly(8, (double) BEYOND_DOUBLE, 3, NaN);
    assertThat(values(Term.category(2, 0, Map.of(8L, 1.0, BEYOND_DOUBLE + 1, 2.0), 7, 9)))
        .containsExactly(1, 7, 7, 9);
  }

  @Test
  void comparesEdgeValuesAsJavaDoes() {
    double[] edges =
        DoubleStream.of(0, Double.MIN_VALUE, 1, Double.MAX_VALUE, Double.POSITIVE_INFINITY, NaN)
            .flatMap(edge -> DoubleStream.of(edge, Math.copySign(edge, -1)))
            .toArray();
    for (double a : edges) {
      for (double b : edges) {
        assertThat(Operator.LESS.apply(a, b)).as("%s < %s", a, b).isEqualTo(a < b ? 1 : 0);
        assertThat(values(Term.firstMax(List.of(constant(a), constant(b))))[0])
            .as("the first largest of %s and %s", a, b)
            .isEqualTo(a < b ? 1 : 0);
      }
    }
  }

  @Test
  void aLongIsRoundedToFloatOnce() {
    assertThat(values(Term.input(2).toFloat())[1]).isEqualTo(0x1.000002p60);
  }

  @Test
  void tablesOfOneStringKeepTheirOwnDefaults() {
    Term first = Term.category(1, 0, Map.of("red", 1.0, "blue", 2.0), -5, NaN);
    Term second = Term.category(1, 0, Map.of("pink", 3.0), 0, 0);
    assertThat(values(first, second)).containsExactly(1, 0, 2, 0, -5, 3, NaN, 0);
  }

  @Test
  void looksUpCountsAndPicks() {
    assertThat(values(X.lookup(Map.of(0.0, 5.0, NaN, 6.0), 7))).containsExactly(7, 5, 7, 6);
    assertThat(values(X.countBelow(new double[] {1, -2, 0}))).containsExactly(1, 1, 3, 0);
    assertThat(values(X.pick(new double[] {4, 5}))).containsExactly(NaN, 4, NaN, NaN);
    assertThat(values(Term.firstMax(List.of(constant(0), X, X)))).containsExactly(0, 0, 1, 0);
  }

  @Test
  void aLongChainNeedsNoStack() {
    Term sum = X.orElse(constant(10));
    for (int i = 0; i < 50_000; i++) {
      sum = sum.plus(constant(1));
    }
    assertThat(values(sum)).containsExactly(49_998.5, 50_000, 50_002, 50_010);
  }

  @Test
  void rejectsAndAbstains() {
    TreeModel model =
        new TreeModel()
            .values(List.of(X))
            .abstainWhen(X.atMost(constant(0)))
            .rejectWhen(X.lessThan(constant(0)), 0, "negative");
    Predictions out = score(model, 1);
    assertThat(IntStream.range(0, 4).mapToObj(out::isAnswered))
        .containsExactly(false, false, true, true);
    assertThat(IntStream.range(0, 4).mapToObj(out::error))
        .containsExactly("negative", null, null, null);
    assertThat(model.unreadInputs(4).stream()).containsExactly(1, 2, 3);
  }

  @Test
  void randomFormulasSurviveTheReuseOfRegisters() {
    double[] xs = {-1.5, -0.0, 2, NaN};
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      List<Term> terms = new ArrayList<>(List.of(X, X.toFloat(), Term.input(3, 0).toFloat()));
      List<double[]> expected = new ArrayList<>(List.of(xs, xs, new double[] {1, 3, 5, 7}));
      for (double constant : new double[] {0, 0.1, 0.1f}) {
        terms.add(constant(constant));
        expected.add(new double[] {constant, constant, constant, constant});
      }
      for (int i = 0; i < 25; i++) {
        int[] picks = random.ints(3, 0, terms.size()).toArray();
        Term a = terms.get(picks[0]);
        Term b = terms.get(picks[1]);
        double[] p = expected.get(picks[0]);
        double[] q = expected.get(picks[1]);
        double[] r = expected.get(picks[2]);
        List<Term> formulas =
            List.of(
                a.plus(b),
                a.minus(b),
                a.times(b),
                a.dividedBy(b),
                a.orElse(b),
                a.min(b),
                a.max(b),
                a.equalTo(b),
                Term.select(a, b, terms.get(picks[2])));
        List<IntToDoubleFunction> plain =
            List.of(
                k -> p[k] + q[k],
                k -> p[k] - q[k],
                k -> p[k] * q[k],
                k -> p[k] / q[k],
                k -> Double.isNaN(p[k]) ? q[k] : p[k],
                k -> Math.min(p[k], q[k]),
                k -> Math.max(p[k], q[k]),
                k -> p[k] == q[k] ? 1 : 0,
                k -> p[k] != 0 ? q[k] : r[k]);
        int kind = random.nextInt(formulas.size());
        Precision precision = random.nextInt(3) == 0 ? Precision.DOUBLE : Precision.FLOAT;
        terms.add(formulas.get(kind).round(precision));
        expected.add(
            IntStream.range(0, 4).mapToDouble(plain.get(kind)).map(precision::round).toArray());
      }
      int[] roots = random.ints(3, 0, terms.size()).toArray();
      double[] want = new double[12];
      Arrays.setAll(want, i -> expected.get(roots[i % 3])[i / 3]);
      assertThat(values(terms.get(roots[0]), terms.get(roots[1]), terms.get(roots[2])))
          .as("seed %d", seed)
          .containsExactly(want);
    }
  }

  @Test
  void treesSplitOnScaledOneHotColumnsAsOnTheirValues() {
    Term code = Term.category(1, 0, Map.of("red", 0.0, "blue", 1.0), -1, NaN);
    Term isBlue = code.equalTo(constant(1));
    List<Term> features =
        List.of(
            code.equalTo(constant(0)).minus(constant(0.25)).times(constant(-2)).toFloat(),
            Term.select(isBlue, isBlue, constant(NaN)),
            X.equalTo(constant(0)));
    List<Tree> trees =
        List.of(
            stump(0, 0, false, 1), // Red alone is below zero.
            stump(1, 0.5, true, 10), // All but blue are missing.
            stump(2, 0.5, false, 100), // All but zero.
            stump(2, 5, false, 1000)); // Every row.
    Ensemble ensemble = new Ensemble(features, trees, new double[1], Precision.DOUBLE);
    assertThat(values(ensemble.sum(0))).containsExactly(1111, 1000, 1110, 1110);
  }

  @Test
  void aWeightedSumOfNumbersAndScaledOneHotColumns() {
    Term code = Term.category(1, 0, Map.of("red", 0.0, "blue", 1.0), -1, NaN);
    List<Term> terms =
        List.of(
            Term.input(3, 0),
            code.equalTo(constant(0)).minus(constant(0.25)).toFloat(),
            code.equalTo(constant(1)),
            code.equalTo(constant(1)));
    for (Precision precision : Precision.values()) {
      Term sum = Term.weightedSum(terms, new double[] {2, 400, 1000, 10_000}, 0.5, precision);
      assertThat(values(sum)).containsExactly(302.5, 10_906.5, -89.5, -85.5);
    }
  }

  @Test
  void treesTellApartCodesThatAreNotWhole() {
    Term code = Term.category(1, 0, Map.of("red", 1.0, "blue", 1.25), -1, NaN);
    Term whole = Term.category(2, 0, Map.of(8L, 1.0, 3L, 2.0), -1, NaN);
    List<Term> features = List.of(code.equalTo(constant(1)), whole.equalTo(constant(1.25)));
    List<Tree> trees = List.of(stump(0, 0.5, false, 1), stump(1, 0.5, false, 10));
    Ensemble ensemble = new Ensemble(features, trees, new double[1], Precision.DOUBLE);
    assertThat(values(ensemble.sum(0))).containsExactly(10, 11, 11, 11);
  }

  private static Tree stump(int feature, double below, boolean orMissing, double worth) {
    TreeBuilder builder = new TreeBuilder(0, 1);
    builder.split(0, feature, Comparison.LESS, below, orMissing, 1, 2);
    builder.leaf(1, worth);
    builder.leaf(2, 0);
    return builder.build(0);
  }
}
