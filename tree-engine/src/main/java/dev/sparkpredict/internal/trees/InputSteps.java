package dev.sparkpredict.internal.trees;

import dev.sparkpredict.Batch;
import dev.sparkpredict.Input;
import dev.sparkpredict.Type;
import java.util.HashMap;
import java.util.Map;

/** The steps that read an element of an input into a register. */
final class InputSteps {
  private InputSteps() {}

  /** Whether the batch's own array is the column for this read. */
  static boolean readsInPlace(Formula.Read read, Input input) {
    Type own = read.precision() == Precision.FLOAT ? Type.FLOAT : Type.DOUBLE;
    return input.elements() == 1 && input.type() == own;
  }

  static boolean isRealScalar(Input input) {
    return input.elements() == 1 && (input.type() == Type.FLOAT || input.type() == Type.DOUBLE);
  }

  /** Fills a register of floats from a scalar input of floats or doubles. */
  static Block.Step toFloats(int input, Type type, int to) {
    return type == Type.FLOAT
        ? b -> System.arraycopy(b.batch().floats(input), b.from(), b.floats(to), 0, b.rows())
        : b -> FloatColumns.narrow(b.batch().doubles(input), b.from(), b.floats(to), b.rows());
  }

  /** Fills a register of doubles with numbers that round to the read's precision correctly. */
  static Block.Step number(Formula.Read read, Input input, int register) {
    checkElement(input, read.element());
    int stride = input.elements();
    boolean toFloat = read.precision() == Precision.FLOAT;
    return block -> {
      Batch batch = block.batch();
      double[] out = block.doubles(register);
      int first = block.from() * stride + read.element();
      int rows = block.rows();
      switch (input.type()) {
        case FLOAT -> floats(batch.floats(read.input()), first, stride, out, rows);
        case DOUBLE -> doubles(batch.doubles(read.input()), first, stride, out, rows);
        case LONG -> longs(batch, read.input(), first, stride, toFloat, out, rows);
        case BOOLEAN -> booleans(batch, read.input(), first, stride, out, rows);
        case STRING -> throw new IllegalArgumentException(input.name() + " is not a number");
      }
    };
  }

  private static void floats(float[] values, int first, int stride, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = values[first + row * stride];
    }
  }

  private static void doubles(double[] values, int first, int stride, double[] out, int rows) {
    if (stride == 1) {
      System.arraycopy(values, first, out, 0, rows);
    } else {
      for (int row = 0; row < rows; row++) {
        out[row] = values[first + row * stride];
      }
    }
  }

  private static void longs(
      Batch batch, int input, int first, int stride, boolean toFloat, double[] out, int rows) {
    long[] values = batch.longs(input);
    for (int row = 0, at = first; row < rows; row++, at += stride) {
      double number = toFloat ? (double) (float) values[at] : (double) values[at];
      out[row] = batch.isMissing(input, at) ? Double.NaN : number;
    }
  }

  private static void booleans(
      Batch batch, int input, int first, int stride, double[] out, int rows) {
    boolean[] values = batch.booleans(input);
    for (int row = 0, at = first; row < rows; row++, at += stride) {
      out[row] = batch.isMissing(input, at) ? Double.NaN : values[at] ? 1 : 0;
    }
  }

  static Block.Step category(Formula.Category category, Input input, int register) {
    checkElement(input, category.element());
    int stride = input.elements();
    int index = category.input();
    int element = category.element();
    double missing = category.missing();
    if (input.type() == Type.LONG) {
      NumberTable table = new NumberTable(category.codes(), key -> (Long) key, category.unknown());
      return block -> {
        long[] values = block.batch().longs(index);
        double[] out = block.doubles(register);
        for (int row = 0; row < block.rows(); row++) {
          int at = (block.from() + row) * stride + element;
          out[row] = block.batch().isMissing(index, at) ? missing : table.get(values[at]);
        }
      };
    }
    Map<Object, Double> table = new HashMap<>(category.codes());
    Double unknown = category.unknown();
    return block -> {
      String[] values = block.batch().strings(index);
      double[] out = block.doubles(register);
      for (int row = 0; row < block.rows(); row++) {
        String value = values[(block.from() + row) * stride + element];
        out[row] = value == null ? missing : table.getOrDefault(value, unknown);
      }
    };
  }

  private static void checkElement(Input input, int element) {
    if (input.isRagged() || element < 0 || element >= input.elements()) {
      throw new IllegalArgumentException("%s has no element %d".formatted(input, element));
    }
  }
}
