package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.ROWS;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;

/**
 * Adds leaves by a look-up for each row, four tables to a pass. The sums lie in the order of the
 * ids, in arrays of the ensemble's precision.
 *
 * <p>The loops are called through handles in instance fields, which the JIT does not inline:
 * inlined, they run out of registers and take a third longer.
 */
final class LookUpSums implements LeafSums {
  private static final int IDS = Span.MOST_IDS;
  static final int TABLES = 4;
  static final int TABLES_LENGTH = TABLES * IDS;

  private static final MethodHandle FLOAT_LOOP = loop(float[].class);
  private static final MethodHandle DOUBLE_LOOP = loop(double[].class);

  private final RowSets rowSets;
  private final double[] start;
  private final boolean inFloat;
  private final MethodHandle loop;

  LookUpSums(Ensemble ensemble, RowSets rowSets) {
    this.rowSets = rowSets;
    this.start = ensemble.start;
    this.inFloat = ensemble.precision == Precision.FLOAT;
    this.loop = inFloat ? FLOAT_LOOP : DOUBLE_LOOP;
  }

  private static MethodHandle loop(Class<?> array) {
    try {
      return MethodHandles.lookup()
          .findStatic(
              LookUpSums.class,
              "sum",
              methodType(void.class, array, int.class, byte[].class, array))
          .asType(methodType(void.class, Object.class, int.class, byte[].class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The loop is in this class", e);
    }
  }

  @Override
  public int ids() {
    return IDS;
  }

  @Override
  public double nanosPerTable() {
    return 0.22;
  }

  @Override
  public Adder adder(ExitFinder finder, int firstOutput, double[][][] tables) {
    Object[][] own = new Object[tables.length][(finder.spans() + TABLES - 1) / TABLES * TABLES];
    for (int k = 0; k < own.length; k++) {
      for (int span = 0; span < own[k].length; span++) {
        own[k][span] = table(span < finder.spans() ? tables[k][span] : new double[1]);
      }
    }
    return (sets, firstSlot, rows, work) -> add(finder, firstOutput, own, sets, rows, work);
  }

  private Object table(double[] valuesById) {
    if (!inFloat) {
      return valuesById;
    }
    float[] floats = new float[valuesById.length];
    FloatColumns.narrow(valuesById, 0, floats, floats.length);
    return floats;
  }

  @Override
  public int slots() {
    return 0;
  }

  @Override
  public void start(long[] sets, int firstSlot, int rows, Workspace work) {
    int length = RowSets.bytesFor(rows);
    for (int output = 0; output < start.length; output++) {
      if (inFloat) {
        Arrays.fill(work.floatSums(start.length)[output], 0, length, (float) start[output]);
      } else {
        Arrays.fill(work.doubleSums(start.length)[output], 0, length, start[output]);
      }
    }
  }

  private void add(
      ExitFinder finder,
      int firstOutput,
      Object[][] tables,
      long[] sets,
      int rows,
      Workspace work) {
    Object[] sums = inFloat ? work.floatSums(start.length) : work.doubleSums(start.length);
    Object room = inFloat ? work.floatTables : work.doubleTables;
    byte[] ids = work.ids(TABLES * ROWS);
    for (int first = 0; first < finder.spans(); first += TABLES) {
      int spans = Math.min(TABLES, finder.spans() - first);
      for (int i = 0; i < spans; i++) {
        finder.writeIds(first + i, rowSets, sets, ids, i * ROWS);
      }
      Arrays.fill(ids, spans * ROWS, TABLES * ROWS, (byte) 0);
      for (int k = 0; k < tables.length; k++) {
        for (int i = 0; i < TABLES; i++) {
          copy(tables[k][first + i], room, i * IDS);
        }
        pass(sums[firstOutput + k], RowSets.bytesFor(rows), ids, room);
      }
    }
  }

  private static void copy(Object table, Object room, int at) {
    if (table instanceof float[] floats) {
      System.arraycopy(floats, 0, (float[]) room, at, floats.length);
    } else {
      double[] doubles = (double[]) table;
      System.arraycopy(doubles, 0, (double[]) room, at, doubles.length);
    }
  }

  @Override
  public void finish(
      long[] sets, int firstSlot, int from, int rows, double[][] sums, Workspace work) {
    for (int output = 0; output < start.length; output++) {
      double[] column = sums[output];
      if (inFloat) {
        float[] running = work.floatSums(start.length)[output];
        for (int row = 0; row < rows; row++) {
          column[from + row] = running[RowSets.byteOf(row)];
        }
      } else {
        double[] running = work.doubleSums(start.length)[output];
        for (int row = 0; row < rows; row++) {
          column[from + row] = running[RowSets.byteOf(row)];
        }
      }
    }
  }

  private void pass(Object sums, int rows, byte[] ids, Object tables) {
    try {
      loop.invokeExact(sums, rows, ids, tables);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("The loops throw nothing checked", e);
    }
  }

  // One array of a known length needs no bounds check, and leaves the JIT enough registers.
  static void sum(float[] sums, int rows, byte[] ids, float[] tables) {
    if (tables.length != TABLES_LENGTH) {
      throw new AssertionError();
    }
    for (int row = 0; row < rows; row++) {
      sums[row] =
          sums[row]
              + tables[ids[row] & 0xff]
              + tables[IDS + (ids[ROWS + row] & 0xff)]
              + tables[2 * IDS + (ids[2 * ROWS + row] & 0xff)]
              + tables[3 * IDS + (ids[3 * ROWS + row] & 0xff)];
    }
  }

  static void sum(double[] sums, int rows, byte[] ids, double[] tables) {
    if (tables.length != TABLES_LENGTH) {
      throw new AssertionError();
    }
    for (int row = 0; row < rows; row++) {
      sums[row] =
          sums[row]
              + tables[ids[row] & 0xff]
              + tables[IDS + (ids[ROWS + row] & 0xff)]
              + tables[2 * IDS + (ids[2 * ROWS + row] & 0xff)]
              + tables[3 * IDS + (ids[3 * ROWS + row] & 0xff)];
    }
  }
}
