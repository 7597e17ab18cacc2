package dev.sparkpredict.internal.trees;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.IntFunction;

/** One thread's working memory. It grows to fit whichever models that thread scores. */
final class Workspace {
  final float[] floats = new float[RowSets.ROWS];
  final int[] steps = new int[RowSets.ROWS];

  /** Every one stays within 16 bits, even past a block's last row. */
  final int[] ranks = new int[RowSets.ROWS];

  final int[] walkingRows = new int[RowSets.ROWS];
  final float[] floatTables = new float[LookUpSums.TABLES_LENGTH];
  final double[] doubleTables = new double[LookUpSums.TABLES_LENGTH];
  final int[] leaves = new int[RowSets.ROWS];
  final long[] walkers = new long[RowSets.ROWS];

  float[][] floatRegisters = {};
  double[][] doubleRegisters = {};

  private double[][] sumColumns = {};
  private Feature[] features = {};
  private long[] rowSets = {};
  private byte[] ids = {};
  private int[] keys = {};
  private double[] rowSums = {};
  private double[] oneRow = {};
  private float[][] floatSums = {};
  private double[][] doubleSums = {};

  /** Keeps reads whose only purpose is to warm the cache from being optimized away. */
  long warmed;

  void reserveRegisters(int floats, int doubles, int rows) {
    floatRegisters = grown(floatRegisters, floats, rows, float[]::new);
    doubleRegisters = grown(doubleRegisters, doubles, rows, double[]::new);
  }

  private static <T> T[] grown(T[] registers, int count, int rows, IntFunction<T> allocate) {
    T[] all = registers.length < count ? Arrays.copyOf(registers, count) : registers;
    for (int i = 0; i < count; i++) {
      if (all[i] == null || Array.getLength(all[i]) < rows) {
        all[i] = allocate.apply(rows);
      }
    }
    return all;
  }

  /** Places for the caller to put the registers that take an ensemble's sums. */
  double[][] sumColumns(int outputs) {
    if (sumColumns.length < outputs) {
      sumColumns = new double[outputs][];
    }
    return sumColumns;
  }

  Feature[] features(int count) {
    if (features.length < count) {
      features = new Feature[count];
      Arrays.setAll(features, unused -> new Feature());
    }
    return features;
  }

  /** Room for so many row sets, of which {@link RowSets#ALL} and {@link RowSets#NONE} are set. */
  long[] rowSets(int count) {
    if (rowSets.length < RowSets.at(count)) {
      rowSets = RowSets.allocate(count);
    }
    return rowSets;
  }

  byte[] ids(int length) {
    if (ids.length < length) {
      ids = new byte[length];
    }
    return ids;
  }

  /** At least so many, and a power of two, so that a mask can check an index. */
  int[] keys(int length) {
    if (keys.length < length) {
      keys = new int[Integer.highestOneBit(2 * length - 1)];
    }
    return keys;
  }

  double[] rowSums(int length) {
    if (rowSums.length < length) {
      rowSums = new double[length];
    }
    return rowSums;
  }

  double[] oneRow(int length) {
    if (oneRow.length < length) {
      oneRow = new double[length];
    }
    return oneRow;
  }

  float[][] floatSums(int outputs) {
    if (floatSums.length < outputs) {
      floatSums = new float[outputs][RowSets.ROWS];
    }
    return floatSums;
  }

  double[][] doubleSums(int outputs) {
    if (doubleSums.length < outputs) {
      doubleSums = new double[outputs][RowSets.ROWS];
    }
    return doubleSums;
  }
}
