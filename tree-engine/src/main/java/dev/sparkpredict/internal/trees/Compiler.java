package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.Precision.DOUBLE;
import static dev.sparkpredict.internal.trees.Precision.FLOAT;

import dev.sparkpredict.Input;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Turns terms into steps that each compute a column in a register, reusing registers once free. */
final class Compiler {
  private static final int REGISTER_BYTES = 16 << 20;

  /** The registers of one precision. */
  private static final class Bank {
    final Deque<Integer> free = new ArrayDeque<>();
    int count;

    int allocate() {
      return free.isEmpty() ? count++ : free.pop();
    }
  }

  private final List<Input> inputs;
  private final Function<Ensemble, Kernel> kernels;
  private final List<Block.Step> steps = new ArrayList<>();
  private final Map<Term, Integer> usesLeft = new HashMap<>();
  private final Map<Term, int[]> registersOf = new HashMap<>();
  private final Bank floats = new Bank();
  private final Bank doubles = new Bank();
  private int kernelRows = Kernel.BLOCK_ROWS;

  Compiler(
      List<Input> inputs,
      List<Term> results,
      List<Answer> answers,
      Function<Ensemble, Kernel> kernels) {
    this.inputs = inputs;
    this.kernels = kernels;
    List<Term> terms = Term.inOrder(results);
    results.forEach(result -> usesLeft.merge(result, 1, Integer::sum));
    terms.forEach(term -> term.operands.forEach(used -> usesLeft.merge(used, 1, Integer::sum)));
    terms.stream().filter(term -> !isComputedWhereUsed(term)).forEach(this::compute);
    for (int i = 0; i < results.size(); i++) {
      Answer answer = answers.get(i);
      int register = acquire(results.get(i), DOUBLE);
      steps.add(b -> answer.write(b.doubles(register), b.out(), b.from(), b.rows()));
      release(results.get(i), DOUBLE, register);
    }
  }

  Block.Step[] steps() {
    return steps.toArray(Block.Step[]::new);
  }

  int registerCount(Precision precision) {
    return bank(precision).count;
  }

  /** As many rows as the kernels would like, unless the registers would then be too large. */
  int blockRows() {
    long rowBytes = (long) floats.count * Float.BYTES + (long) doubles.count * Double.BYTES;
    int affordable = (int) (REGISTER_BYTES / Math.max(1, rowBytes));
    return Math.max(RowSets.ROWS, Math.min(kernelRows, affordable) & -RowSets.ROWS);
  }

  /** These are so cheap that a register held from one use to the next would cost more. */
  private static boolean isComputedWhereUsed(Term term) {
    return term.formula instanceof Formula.Constant || term.formula instanceof Formula.Read;
  }

  private Bank bank(Precision precision) {
    return precision == FLOAT ? floats : doubles;
  }

  private int[] registers(Term term) {
    return Objects.requireNonNull(registersOf.get(term));
  }

  /** A register of this precision that holds a term until it is released. */
  private int acquire(Term term, Precision precision) {
    if (term.formula instanceof Formula.Constant constant) {
      int register = bank(precision).allocate();
      steps.add(ColumnSteps.fill(constant.value(), precision, register));
      return register;
    }
    int own = term.formula instanceof Formula.Read read ? read(read) : registers(term)[0];
    if (term.precision() == precision) {
      return own;
    }
    int converted = convert(own, precision);
    if (isComputedWhereUsed(term)) {
      bank(term.precision()).free.push(own);
    }
    return converted;
  }

  private int read(Formula.Read read) {
    Input input = inputs.get(read.input());
    if (read.precision() == FLOAT && InputSteps.isRealScalar(input)) {
      int register = floats.allocate();
      steps.add(InputSteps.toFloats(read.input(), input.type(), register));
      return register;
    }
    int wide = doubles.allocate();
    steps.add(InputSteps.number(read, input, wide));
    if (read.precision() == DOUBLE) {
      return wide;
    }
    doubles.free.push(wide);
    return convert(wide, FLOAT);
  }

  private int convert(int register, Precision to) {
    int converted = bank(to).allocate();
    steps.add(ColumnSteps.convert(register, to, converted));
    return converted;
  }

  private void release(Term term, Precision precision, int register) {
    if (isComputedWhereUsed(term) || term.precision() != precision) {
      bank(precision).free.push(register);
    }
    if (usesLeft.merge(term, -1, Integer::sum) == 0 && !isComputedWhereUsed(term)) {
      bank(term.precision()).free.push(registers(term)[0]);
    }
  }

  private void compute(Term term) {
    if (term.formula instanceof Formula.Trees trees) {
      computeSums(term, trees.ensemble());
      return;
    }
    if (term.formula instanceof Formula.Sum sum) {
      registersOf.put(term, new int[] {registers(term.operands.get(0))[sum.output()]});
      return;
    }
    Optional<Line> line = Line.of(term);
    List<Term> operands = line.map(found -> List.of(found.x())).orElse(term.operands);
    Precision given = term.formula instanceof Formula.Arithmetic ? term.precision() : DOUBLE;
    int[] in = operands.stream().mapToInt(operand -> acquire(operand, given)).toArray();
    int to = bank(term.precision()).allocate();
    if (term.formula instanceof Formula.Category category) {
      steps.add(InputSteps.category(category, inputs.get(category.input()), to));
    } else if (line.isPresent()) {
      steps.add(line.get().step(given, in[0], to));
    } else {
      steps.add(ColumnSteps.of(term.formula, in, to));
    }
    registersOf.put(term, new int[] {to});
    for (int i = 0; i < in.length; i++) {
      release(operands.get(i), given, in[i]);
    }
  }

  private void computeSums(Term term, Ensemble ensemble) {
    int count = term.operands.size();
    EnsembleStep.Source[] sources = new EnsembleStep.Source[count];
    for (int i = 0; i < count; i++) {
      Term operand = term.operands.get(i);
      int feature = ensemble.readFeatures[i];
      Precision precision = operand.precision();
      sources[i] =
          operand.formula instanceof Formula.Read read
                  && InputSteps.readsInPlace(read, inputs.get(read.input()))
              ? new EnsembleStep.Source(feature, true, precision, read.input())
              : new EnsembleStep.Source(feature, false, precision, acquire(operand, precision));
    }
    int[] sums = new int[ensemble.start.length];
    Arrays.setAll(sums, unused -> doubles.allocate());
    registersOf.put(term, sums);
    Kernel kernel = kernels.apply(ensemble);
    kernelRows = Math.min(kernelRows, kernel.blockRows());
    steps.add(new EnsembleStep(kernel, ensemble.features.size(), sources, sums));
    for (int i = 0; i < count; i++) {
      if (!sources[i].isInput()) {
        release(term.operands.get(i), sources[i].precision(), sources[i].index());
      }
    }
  }
}
