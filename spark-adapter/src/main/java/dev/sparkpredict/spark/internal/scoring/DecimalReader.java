package dev.sparkpredict.spark.internal.scoring;

import java.math.BigDecimal;
import java.util.function.ObjIntConsumer;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Reads a decimal column into a float or double input from its digits, with no object for each. */
final class DecimalReader extends ScalarReader {
  /** Whole numbers under this are exact doubles, so one division rounds correctly. */
  private static final long EXACT = 1L << 53;

  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> power * 10).limit(Decimal.MAX_LONG_DIGITS() + 1).toArray();

  private final DecimalType type;

  /** Whether Spark's own vectors hold this type's digits in an int or a long. */
  static boolean reads(DataType type) {
    return type instanceof DecimalType decimal && fitsLong(decimal.precision(), decimal.scale());
  }

  static boolean fitsLong(int precision, int scale) {
    return Math.max(precision, scale) <= Decimal.MAX_LONG_DIGITS() && scale >= 0;
  }

  /** The nearest double to a decimal that {@link #fitsLong}. */
  static double toDouble(long digits, int scale) {
    return Math.abs(digits) < EXACT
        ? (double) digits / POWERS_OF_TEN[scale]
        : BigDecimal.valueOf(digits, scale).doubleValue();
  }

  DecimalReader(Place place, DecimalType type, InputWriter writer, int element) {
    super(place, type, writer, element);
    this.type = type;
  }

  @Override
  void read(ColumnVector vector, Rows rows, int at, ObjIntConsumer<String> badRow) {
    if (!(vector instanceof WritableColumnVector)) {
      super.read(vector, rows, at, badRow);
      return;
    }
    boolean inInts = type.precision() <= Decimal.MAX_INT_DIGITS();
    boolean nulls = vector.hasNull();
    for (int i = 0; i < rows.count; i++) {
      int row = rows.ids[i];
      double value = Double.NaN;
      if (!nulls || !vector.isNullAt(row)) {
        value = toDouble(inInts ? vector.getInt(row) : vector.getLong(row), type.scale());
      }
      writer.putDouble((at + i) * writer.elements + element, value);
    }
  }
}
