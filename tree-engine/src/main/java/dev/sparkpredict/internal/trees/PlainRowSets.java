package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.at;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Row sets a word at a time, for JVMs without the Vector API. */
final class PlainRowSets implements RowSets {
  private static final VarHandle BYTES_AS_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  @Override
  public void route(long[] sets, int[] steps, int firstSlot) {
    for (int i = 0; i < steps.length - 3; i += 4) {
      int from = steps[i];
      int past = steps[i + 1];
      int coarse = steps[i + 2];
      int fine = steps[i + 3];
      int to = at(firstSlot) + i * (WORDS / 4);
      // Written out, since the JIT would spend longer setting up a loop of eight than running it.
      sets[to + 7] = routed(sets, from + 7, past + 7, coarse + 7, fine + 7);
      sets[to] = routed(sets, from, past, coarse, fine);
      sets[to + 1] = routed(sets, from + 1, past + 1, coarse + 1, fine + 1);
      sets[to + 2] = routed(sets, from + 2, past + 2, coarse + 2, fine + 2);
      sets[to + 3] = routed(sets, from + 3, past + 3, coarse + 3, fine + 3);
      sets[to + 4] = routed(sets, from + 4, past + 4, coarse + 4, fine + 4);
      sets[to + 5] = routed(sets, from + 5, past + 5, coarse + 5, fine + 5);
      sets[to + 6] = routed(sets, from + 6, past + 6, coarse + 6, fine + 6);
    }
  }

  private static long routed(long[] sets, int from, int past, int coarse, int fine) {
    return sets[past] | (sets[from] & (sets[coarse + WORDS] | (sets[coarse] & sets[fine])));
  }

  @Override
  public void xor(long[] sets, int[] steps) {
    for (int i = 0; i < steps.length - 4; i += 5) {
      int to = steps[i];
      int a = steps[i + 1];
      int b = steps[i + 2];
      int c = steps[i + 3];
      int d = steps[i + 4];
      sets[to + 7] = sets[a + 7] ^ sets[b + 7] ^ sets[c + 7] ^ sets[d + 7];
      sets[to] = sets[a] ^ sets[b] ^ sets[c] ^ sets[d];
      sets[to + 1] = sets[a + 1] ^ sets[b + 1] ^ sets[c + 1] ^ sets[d + 1];
      sets[to + 2] = sets[a + 2] ^ sets[b + 2] ^ sets[c + 2] ^ sets[d + 2];
      sets[to + 3] = sets[a + 3] ^ sets[b + 3] ^ sets[c + 3] ^ sets[d + 3];
      sets[to + 4] = sets[a + 4] ^ sets[b + 4] ^ sets[c + 4] ^ sets[d + 4];
      sets[to + 5] = sets[a + 5] ^ sets[b + 5] ^ sets[c + 5] ^ sets[d + 5];
      sets[to + 6] = sets[a + 6] ^ sets[b + 6] ^ sets[c + 6] ^ sets[d + 6];
    }
  }

  @Override
  public void atLeast(long[] sets, int bitsSlot, int bits, int excludedSlot, int toSlot) {
    for (int w = 0; w < WORDS; w++) {
      sets[at(toSlot) + w] = ~sets[at(excludedSlot) + w];
    }
    for (int bit = 0; bit < bits; bit++) {
      int half = WORDS << bit;
      for (int i = 0; i < half; i++) {
        long one = sets[at(bitsSlot + bit) + (i & (WORDS - 1))];
        long lower = sets[at(toSlot) + i];
        sets[at(toSlot) + i] = lower | one;
        sets[at(toSlot) + half + i] = lower & one;
      }
    }
  }

  @Override
  public void union(long[] sets, int toSlot, int fromSlot, int count, int extraSlot) {
    for (int i = 0; i < count * WORDS; i++) {
      sets[at(toSlot) + i] = sets[at(fromSlot) + i] | sets[at(extraSlot) + (i & (WORDS - 1))];
    }
  }

  @Override
  public void increment(long[] sets, int counterSlot, int bits, int slot) {
    for (int w = 0; w < WORDS; w++) {
      long carry = sets[at(slot) + w];
      for (int bit = 0; bit < bits; bit++) {
        int i = at(counterSlot + bit) + w;
        long digit = sets[i];
        sets[i] = digit ^ carry;
        carry &= digit;
      }
    }
  }

  @Override
  public void toBytes(long[] sets, int firstSlot, byte[] bytes, int offset) {
    int first = at(firstSlot);
    transpose(sets, first);
    for (int i = 0; i < Byte.SIZE * WORDS; i++) {
      BYTES_AS_LONG.set(bytes, offset + i * Long.BYTES, sets[first + i]);
    }
  }

  @Override
  public void splitBytes(int[] numbers, long[] sets, int first) {
    for (int word = 0; word < Byte.SIZE * WORDS; word++) {
      int row = (word & -WORDS) * Long.BYTES + word % WORDS * 2;
      sets[first + word] = fourShorts(numbers, row);
      sets[first + Byte.SIZE * WORDS + word] = fourShorts(numbers, row + 16);
    }
    swap(sets, first, 2 * Byte.SIZE, Byte.SIZE, 0x00ff00ff00ff00ffL);
  }

  private static long fourShorts(int[] numbers, int row) {
    long low = Integer.toUnsignedLong(numbers[row] | numbers[row + 32] << Short.SIZE);
    return low | (long) (numbers[row + 1] | numbers[row + 33] << Short.SIZE) << Integer.SIZE;
  }

  @Override
  public boolean estimateRanks(Ranker ranker, float[] values, int first, int rows, Workspace work) {
    ranker.rankCells(values, first, rows, work);
    return false;
  }

  @Override
  public void transpose(long[] sets, int first) {
    swap(sets, first, Byte.SIZE, 1, 0x5555555555555555L);
    swap(sets, first, Byte.SIZE, 2, 0x3333333333333333L);
    swap(sets, first, Byte.SIZE, 4, 0x0f0f0f0f0f0f0f0fL);
  }

  @Override
  public void swap(long[] sets, int first, int count, int distance, long mask) {
    int gap = distance * WORDS;
    for (int run = first; run < first + count * WORDS; run += 2 * gap) {
      for (int i = run; i < run + gap; i++) {
        long moved = ((sets[i] >>> distance) ^ sets[i + gap]) & mask;
        sets[i + gap] ^= moved;
        sets[i] ^= moved << distance;
      }
    }
  }

  @Override
  public double nanosPerSplit() {
    return 10;
  }
}
