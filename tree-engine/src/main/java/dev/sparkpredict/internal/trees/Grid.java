package dev.sparkpredict.internal.trees;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * Sorts numbers into cells, never a larger number into an earlier cell, by arithmetic that the JIT
 * vectorizes. A number is first placed, as a positive float whose bits then give its cell and,
 * below the shift, its step within the cell. The last cell is for NaN.
 */
record Grid(float scale, float offset, float low, float high, int shift, int cells) {
  static final int STEP_BITS = 16;
  static final int LAST_STEP = (1 << STEP_BITS) - 1;

  /** From here up, consecutive floats are consecutive whole numbers. */
  private static final float WHOLE = 0x1p23f;

  /** The grid that best keeps these ascending bounds apart. They are dense where the data is. */
  static Grid fitting(double[] allBounds, int cells) {
    double[] bounds = Arrays.stream(allBounds).filter(b -> Math.abs(b) < 1e37).toArray();
    if (bounds.length < 2) {
      return even(0, 1, cells);
    }
    int last = bounds.length - 1;
    int tail = last / 32;
    return Stream.of(
            even(bounds[0], bounds[last], cells),
            even(bounds[tail], bounds[last - tail], cells),
            logarithmic(bounds[0], bounds[1 + last / 8] - bounds[0], bounds[last], cells))
        .min(Comparator.comparingInt(grid -> grid.crowding(bounds)))
        .orElseThrow();
  }

  private static Grid even(double from, double to, int cells) {
    float width = WHOLE / cells;
    double scale = Math.min(width * (cells - 4) / (to - from), 1e30 / Math.max(1, Math.abs(from)));
    float offset = (float) (WHOLE + width - from * scale);
    float high = WHOLE + width * (cells - 2);
    return new Grid((float) scale, offset, WHOLE, high, Math.getExponent(width), cells);
  }

  /** Cells that widen with the distance from the first, for skewed features. */
  private static Grid logarithmic(double from, double gap, double to, int cells) {
    float low = Math.max((float) gap, Float.MIN_NORMAL);
    int lowBits = Float.floatToIntBits(low);
    int span = Math.max(0, Float.floatToIntBits((float) (to - from + low)) - lowBits);
    int shift = Integer.SIZE - Integer.numberOfLeadingZeros(span / (cells - 2) | 1);
    long highBits = lowBits + ((long) (cells - 2) << shift);
    float high = Float.intBitsToFloat((int) Math.min(highBits, 0x7e800000));
    return new Grid(1, (float) (low - from), low, high, shift, cells);
  }

  private int crowding(double[] bounds) {
    int crowded = 0;
    for (int i = 1; i < bounds.length; i++) {
      crowded += cellOf(bounds[i]) == cellOf(bounds[i - 1]) ? 1 : 0;
    }
    return crowded;
  }

  int cellOf(double number) {
    return cellAt(place((float) number), Float.floatToRawIntBits(low), shift);
  }

  /** Within a cell, a larger number never has an earlier step. */
  int stepOf(double number) {
    int place = Float.floatToRawIntBits(place((float) number)) - Float.floatToRawIntBits(low);
    return place << (Integer.SIZE - shift) >>> (Integer.SIZE - STEP_BITS);
  }

  /** Replaces each number with its place. */
  void place(float[] numbers, int count) {
    for (int i = 0; i < count; i++) {
      numbers[i] = place(numbers[i]);
    }
  }

  private float place(float number) {
    return Math.abs(Math.min(Math.max(number * scale + offset, low), high));
  }

  /** The cell of a place, which for NaN is at or past the last. */
  static int cellAt(float place, int lowBits, int shift) {
    return (Float.floatToRawIntBits(place) - lowBits) >> shift;
  }
}
