package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.ROWS;
import static dev.sparkpredict.internal.trees.RowSets.WORDS;
import static dev.sparkpredict.internal.trees.RowSets.at;
import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Adds leaves with a shuffle of 64 bytes, which looks up one byte of the leaves of 64 rows at once.
 *
 * <p>The sums lie among the row sets, which are aligned. Floats are in the order of the rows; of
 * each 16 doubles, the even rows' come first.
 */
final class VectorSums implements LeafSums {
  private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_512;
  private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_512;
  private static final int LANES = 64;

  /** The words that hold 32 bits for each row. */
  private static final int INT_WORDS = ROWS / 2;

  static final boolean SUITS_MACHINE =
      ByteVector.SPECIES_PREFERRED.equals(BYTES) && shufflesBytes();

  private final RowSets rowSets;
  private final double[] start;
  private final boolean inFloat;
  private final int wordsPerOutput;

  /** Without this extension the shuffle runs as slow Java code, and the JVM does not tell. */
  private static boolean shufflesBytes() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines.takeWhile(line -> !line.isEmpty()).anyMatch(line -> line.contains("avx512vbmi"));
    } catch (IOException | UncheckedIOException | SecurityException e) {
      return false;
    }
  }

  VectorSums(Ensemble ensemble, RowSets rowSets) {
    this.rowSets = rowSets;
    this.start = ensemble.start;
    this.inFloat = ensemble.precision == Precision.FLOAT;
    this.wordsPerOutput = inFloat ? INT_WORDS : 2 * INT_WORDS;
  }

  private long bits(double value) {
    return inFloat
        ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
        : Double.doubleToRawLongBits(value);
  }

  @Override
  public int ids() {
    return LANES;
  }

  @Override
  public double nanosPerTable() {
    return inFloat ? 0.08 : 0.16;
  }

  /** A table has the lowest byte of each value, then the next byte of each, and so on. */
  @Override
  public Adder adder(ExitFinder finder, int firstOutput, double[][][] tables) {
    int width = tables.length;
    int valueBytes = inFloat ? Float.BYTES : Double.BYTES;
    byte[] bytes = new byte[Math.multiplyExact(finder.spans() * valueBytes * LANES, width)];
    for (int table = 0; table < finder.spans() * width; table++) {
      double[] values = tables[table % width][table / width];
      for (int id = 0; id < values.length; id++) {
        for (int i = 0; i < valueBytes; i++) {
          bytes[(table * valueBytes + i) * LANES + id] =
              (byte) (bits(values[id]) >>> i * Byte.SIZE);
        }
      }
    }
    return (sets, firstSlot, rows, work) ->
        add(finder, firstOutput, width, bytes, sets, at(firstSlot), rows);
  }

  /** The sums, and after them room for one table's leaves. */
  @Override
  public int slots() {
    return (start.length + 1) * wordsPerOutput / WORDS;
  }

  @Override
  public void start(long[] sets, int firstSlot, int rows, Workspace work) {
    for (int output = 0; output < start.length; output++) {
      long bits = bits(start[output]);
      int first = at(firstSlot) + output * wordsPerOutput;
      Arrays.fill(sets, first, first + wordsPerOutput, inFloat ? bits | bits << Float.SIZE : bits);
    }
  }

  private void add(
      ExitFinder finder,
      int firstOutput,
      int width,
      byte[] tables,
      long[] sets,
      int sums,
      int rows) {
    int runs = (rows + LANES - 1) / LANES;
    int leaves = sums + start.length * wordsPerOutput;
    for (int span = 0, from = 0; span < finder.spans(); span++) {
      int ids = at(finder.slotOf(span));
      rowSets.transpose(sets, ids);
      for (int output = firstOutput; output < firstOutput + width; output++) {
        for (int to = leaves; to < leaves + wordsPerOutput; to += INT_WORDS) {
          lookUp(tables, from, sets, ids, to, runs);
          from += Integer.BYTES * LANES;
        }
        if (inFloat) {
          addFloats(sets, leaves, sums + output * wordsPerOutput, runs);
        } else {
          addDoubles(sets, leaves, sums + output * wordsPerOutput, runs);
        }
      }
    }
  }

  /** Writes 32 bits of each row's leaf, in the order of the rows, for so many runs of 64. */
  private static void lookUp(byte[] tables, int from, long[] sets, int ids, int to, int runs) {
    ByteVector table0 = ByteVector.fromArray(BYTES, tables, from);
    ByteVector table1 = ByteVector.fromArray(BYTES, tables, from + LANES);
    ByteVector table2 = ByteVector.fromArray(BYTES, tables, from + 2 * LANES);
    ByteVector table3 = ByteVector.fromArray(BYTES, tables, from + 3 * LANES);
    for (int run = 0; run < runs; run++) {
      VectorShuffle<Byte> id =
          fromArray(LONGS, sets, ids + run * WORDS).reinterpretAsBytes().toShuffle();
      IntVector byte0 = table0.rearrange(id).reinterpretAsInts();
      IntVector byte1 = table1.rearrange(id).reinterpretAsInts();
      IntVector byte2 = table2.rearrange(id).reinterpretAsInts();
      IntVector byte3 = table3.rearrange(id).reinterpretAsInts();
      IntVector evenLow = byte0.bitwiseBlend(byte1.lanewise(LSHL, 8), 0xff00ff00);
      IntVector evenHigh = byte2.bitwiseBlend(byte3.lanewise(LSHL, 8), 0xff00ff00);
      IntVector oddLow = byte0.lanewise(LSHR, 8).bitwiseBlend(byte1, 0xff00ff00);
      IntVector oddHigh = byte2.lanewise(LSHR, 8).bitwiseBlend(byte3, 0xff00ff00);
      IntVector first = evenLow.and(0xffff).or(evenHigh.lanewise(LSHL, 16));
      IntVector second = oddLow.and(0xffff).or(oddHigh.lanewise(LSHL, 16));
      IntVector third = evenLow.lanewise(LSHR, 16).or(evenHigh.and(0xffff0000));
      IntVector fourth = oddLow.lanewise(LSHR, 16).or(oddHigh.and(0xffff0000));
      int at = to + run * 4 * WORDS;
      first.reinterpretAsLongs().intoArray(sets, at);
      second.reinterpretAsLongs().intoArray(sets, at + WORDS);
      third.reinterpretAsLongs().intoArray(sets, at + 2 * WORDS);
      fourth.reinterpretAsLongs().intoArray(sets, at + 3 * WORDS);
    }
  }

  private static void addFloats(long[] sets, int leaves, int sums, int runs) {
    for (int i = 0; i < runs * 4 * WORDS; i += WORDS) {
      fromArray(LONGS, sets, sums + i)
          .reinterpretAsFloats()
          .add(fromArray(LONGS, sets, leaves + i).reinterpretAsFloats())
          .reinterpretAsLongs()
          .intoArray(sets, sums + i);
    }
  }

  private static void addDoubles(long[] sets, int leaves, int sums, int runs) {
    for (int i = 0; i < runs * 4 * WORDS; i += WORDS) {
      LongVector low = fromArray(LONGS, sets, leaves + i);
      LongVector high = fromArray(LONGS, sets, leaves + INT_WORDS + i);
      int even = sums + 2 * i;
      low.and(0xffffffffL)
          .or(high.lanewise(LSHL, Integer.SIZE))
          .reinterpretAsDoubles()
          .add(fromArray(LONGS, sets, even).reinterpretAsDoubles())
          .reinterpretAsLongs()
          .intoArray(sets, even);
      low.lanewise(LSHR, Integer.SIZE)
          .or(high.and(~0xffffffffL))
          .reinterpretAsDoubles()
          .add(fromArray(LONGS, sets, even + WORDS).reinterpretAsDoubles())
          .reinterpretAsLongs()
          .intoArray(sets, even + WORDS);
    }
  }

  @Override
  public void finish(
      long[] sets, int firstSlot, int from, int rows, double[][] sums, Workspace work) {
    for (int output = 0; output < start.length; output++) {
      int first = at(firstSlot) + output * wordsPerOutput;
      double[] column = sums[output];
      for (int row = 0; row < rows; row++) {
        column[from + row] =
            inFloat
                ? Float.intBitsToFloat((int) (sets[first + row / 2] >>> row % 2 * Float.SIZE))
                : Double.longBitsToDouble(sets[first + (row & -16) + row % 2 * 8 + row % 16 / 2]);
      }
    }
  }
}
