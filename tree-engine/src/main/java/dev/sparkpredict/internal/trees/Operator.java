package dev.sparkpredict.internal.trees;

/** Arithmetic on one or two numbers. A unary operator ignores its second operand. */
enum Operator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  OR_ELSE,
  MIN,
  MAX,
  POWER,
  ABS,
  EXP,
  LOG,
  LOG1P,
  SQRT,
  TRUNCATE,
  IS_NAN,
  EQUAL,
  LESS,
  AT_MOST;

  private static final long INFINITY_BITS = 0x7ff0000000000000L;

  double apply(double a, double b) {
    return switch (this) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case OR_ELSE -> Double.isNaN(a) ? b : a;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case POWER -> Math.pow(a, b);
      case ABS -> Math.abs(a);
      case EXP -> Math.exp(a);
      case LOG -> Math.log(a);
      case LOG1P -> Math.log1p(a);
      case SQRT -> Math.sqrt(a);
      case TRUNCATE -> a < 0 ? Math.ceil(a) : Math.floor(a);
      case IS_NAN -> Double.isNaN(a) ? 1 : 0;
      case EQUAL -> a == b ? 1 : 0;
      case LESS -> (double) -lessMask(a, b);
      case AT_MOST -> a <= b ? 1 : 0;
    };
  }

  /**
   * All ones if {@code a < b}, or else zero. It has no branch, since labels are hard to predict.
   */
  static long lessMask(double a, double b) {
    long gap = Double.doubleToRawLongBits(b - a);
    return (-gap & (gap - INFINITY_BITS - 1)) >> 63;
  }

  /** Whether {@link FloatColumns} has it. On floats, each gives the rounded result in double. */
  boolean worksInFloat() {
    return switch (this) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, OR_ELSE -> true;
      default -> false;
    };
  }
}
