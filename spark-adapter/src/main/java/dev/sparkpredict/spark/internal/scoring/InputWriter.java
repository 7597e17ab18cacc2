package dev.sparkpredict.spark.internal.scoring;

import dev.sparkpredict.Batch;
import dev.sparkpredict.Input;
import dev.sparkpredict.Type;
import dev.sparkpredict.spark.internal.binding.Source;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * Converts single values to the type of one input. Each {@code put} returns null, or else what is
 * wrong with the value.
 */
final class InputWriter {
  final Type type;
  final int elements;
  final Texts texts;
  float[] floats = {};
  double[] doubles = {};
  String[] strings = {};
  private long[] longs = {};
  private boolean[] booleans = {};

  private final Batch batch;
  private final int index;
  private final String name;
  private final boolean read;

  InputWriter(Batch batch, int index, Input input, boolean read, Texts texts) {
    this.batch = batch;
    this.index = index;
    this.name = input.name();
    this.type = input.type();
    this.elements = input.elements();
    this.read = read;
    this.texts = texts;
    findStorage();
  }

  private void findStorage() {
    switch (type) {
      case FLOAT -> floats = batch.floats(index);
      case DOUBLE -> doubles = batch.doubles(index);
      case LONG -> longs = batch.longs(index);
      case BOOLEAN -> booleans = batch.booleans(index);
      case STRING -> strings = batch.strings(index);
    }
  }

  /** Makes room for a row of a ragged input. */
  void setLength(int row, int length) {
    batch.setLength(index, row, length);
    findStorage();
  }

  int start(int row) {
    return batch.start(index, row);
  }

  void putMissing(int at) {
    batch.setMissing(index, at);
  }

  @Nullable String put(int at, SpecializedGetters from, int ordinal, Source source, DataType held) {
    if (!read || from.isNullAt(ordinal)) {
      putMissing(at);
      return null;
    }
    return switch (source) {
      case BOOLEAN -> putBoolean(at, from.getBoolean(ordinal));
      case BYTE -> putLong(at, from.getByte(ordinal));
      case SHORT -> putLong(at, from.getShort(ordinal));
      case INT -> putLong(at, from.getInt(ordinal));
      case LONG -> putLong(at, from.getLong(ordinal));
      case FLOAT -> putDouble(at, from.getFloat(ordinal));
      case DOUBLE -> putDouble(at, from.getDouble(ordinal));
      case DECIMAL -> {
        DecimalType decimal = (DecimalType) held;
        yield putDecimal(at, from.getDecimal(ordinal, decimal.precision(), decimal.scale()));
      }
      case STRING -> putText(at, texts.of(from.getUTF8String(ordinal)));
      case DATE -> putText(at, LocalDate.ofEpochDay(from.getInt(ordinal)).toString());
      case LOCAL_TIMESTAMP ->
          putText(
              at,
              DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                  DateTimeUtils.microsToLocalDateTime(from.getLong(ordinal))));
      case NULL, TIMESTAMP -> throw new AssertionError("Binding leaves no value of " + source);
    };
  }

  @Nullable String putDouble(int at, double value) {
    if (type == Type.FLOAT) {
      floats[at] = (float) value;
    } else if (type == Type.DOUBLE) {
      doubles[at] = value;
    } else if (Double.isNaN(value) || !read) {
      putMissing(at);
    } else if (value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63) {
      return putLong(at, (long) value);
    } else {
      return notWhole();
    }
    return null;
  }

  private @Nullable String putLong(int at, long value) {
    switch (type) {
      case FLOAT -> floats[at] = (float) value;
      case DOUBLE -> doubles[at] = (double) value;
      case LONG -> longs[at] = value;
      case STRING -> strings[at] = texts.of(value);
      case BOOLEAN -> {
        if (value != 0 && value != 1) {
          return notWhole();
        }
        booleans[at] = value == 1;
      }
    }
    return null;
  }

  private @Nullable String putBoolean(int at, boolean value) {
    return type == Type.STRING ? putText(at, String.valueOf(value)) : putLong(at, value ? 1 : 0);
  }

  private @Nullable String putDecimal(int at, Decimal value) {
    boolean fractional = type == Type.FLOAT || type == Type.DOUBLE;
    if (fractional && DecimalReader.fitsLong(value.precision(), value.scale())) {
      return putDouble(at, DecimalReader.toDouble(value.toUnscaledLong(), value.scale()));
    }
    BigDecimal exact = value.toJavaBigDecimal();
    try {
      return fractional ? putDouble(at, exact.doubleValue()) : putLong(at, exact.longValueExact());
    } catch (ArithmeticException e) {
      return notWhole();
    }
  }

  private @Nullable String putText(int at, String text) {
    if (type != Type.STRING) {
      return "input '%s' takes a number, and the value is not one".formatted(name);
    }
    strings[at] = text;
    return null;
  }

  private String notWhole() {
    String takes =
        switch (type) {
          case BOOLEAN -> "a boolean, and the value is neither 0 nor 1";
          case STRING -> "a category, and the value is neither a string nor a whole number";
          default -> "a whole number of up to 64 bits, and the value is not one";
        };
    return "input '%s' takes %s".formatted(name, takes);
  }
}
