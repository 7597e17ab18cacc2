package dev.sparkpredict.internal.trees;

/** The loops that compute columns of doubles. */
final class DoubleColumns {
  private DoubleColumns() {}

  /** The commonest operators have loops of their own, which the JIT can vectorize. */
  static void apply(Operator operator, double[] a, double[] b, double[] out, int rows) {
    switch (operator) {
      case ADD -> add(a, b, out, rows);
      case SUBTRACT -> subtract(a, b, out, rows);
      case MULTIPLY -> multiply(a, b, out, rows);
      case DIVIDE -> divide(a, b, out, rows);
      case OR_ELSE -> orElse(a, b, out, rows);
      case MIN -> min(a, b, out, rows);
      case MAX -> max(a, b, out, rows);
      default -> {
        for (int row = 0; row < rows; row++) {
          out[row] = operator.apply(a[row], b[row]);
        }
      }
    }
  }

  private static void add(double[] a, double[] b, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = a[row] + b[row];
    }
  }

  private static void subtract(double[] a, double[] b, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = a[row] - b[row];
    }
  }

  private static void multiply(double[] a, double[] b, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = a[row] * b[row];
    }
  }

  private static void divide(double[] a, double[] b, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = a[row] / b[row];
    }
  }

  private static void orElse(double[] a, double[] b, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = Double.isNaN(a[row]) ? b[row] : a[row];
    }
  }

  private static void min(double[] a, double[] b, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = Math.min(a[row], b[row]);
    }
  }

  private static void max(double[] a, double[] b, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = Math.max(a[row], b[row]);
    }
  }

  static void line(double[] x, double slope, double intercept, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = x[row] * slope + intercept;
    }
  }

  static void widen(float[] values, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = values[row];
    }
  }

  static void select(double[] test, double[] whenTrue, double[] whenFalse, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = test[row] != 0 ? whenTrue[row] : whenFalse[row];
    }
  }

  static void firstMax(double[][] registers, int[] operands, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      int best = 0;
      long largest = Double.doubleToRawLongBits(registers[operands[0]][row]);
      for (int i = 1; i < operands.length; i++) {
        double value = registers[operands[i]][row];
        long larger = Operator.lessMask(Double.longBitsToDouble(largest), value);
        best ^= (best ^ i) & (int) larger;
        largest ^= (largest ^ Double.doubleToRawLongBits(value)) & larger;
      }
      out[row] = best;
    }
  }

  static void lookUp(NumberTable table, double[] values, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = table.get(NumberTable.keyOf(values[row]));
    }
  }

  static void countBelow(double[] sorted, double[] values, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      out[row] = Sorted.countBelow(sorted, 0, sorted.length, values[row]);
    }
  }

  static void pick(double[] table, double[] indexes, double[] out, int rows) {
    for (int row = 0; row < rows; row++) {
      double index = indexes[row];
      out[row] = index >= 0 && index < table.length ? table[(int) index] : Double.NaN;
    }
  }
}
