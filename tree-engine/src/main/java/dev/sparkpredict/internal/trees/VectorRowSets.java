package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.at;
import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Row sets on the Vector API, at the machine's own width. It uses only bitwise operations and
 * shifts, which every JDK from 17 on compiles well. Loaded by name, once the module is found.
 *
 * <p>No vector passes through a helper method: one that the JIT failed to inline would box it.
 */
final class VectorRowSets implements RowSets {
  static final VectorSpecies<Long> SPECIES =
      LongVector.SPECIES_PREFERRED.length() > WORDS
          ? LongVector.SPECIES_512
          : LongVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);
  private static final int LANES = SPECIES.length();

  VectorRowSets() {
    if (LANES < 2 || ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
      throw new UnsupportedOperationException("This machine has no suitable vectors.");
    }
  }

  @Override
  public void route(long[] sets, int[] steps, int firstSlot) {
    for (int i = 0; i < steps.length - 3; i += 4) {
      int from = steps[i];
      int past = steps[i + 1];
      int coarse = steps[i + 2];
      int fine = steps[i + 3];
      int to = at(firstSlot) + i * (WORDS / 4);
      for (int w = 0; w < WORDS; w += LANES) {
        LongVector holds =
            fromArray(SPECIES, sets, coarse + w)
                .and(fromArray(SPECIES, sets, fine + w))
                .or(fromArray(SPECIES, sets, coarse + WORDS + w));
        holds
            .and(fromArray(SPECIES, sets, from + w))
            .or(fromArray(SPECIES, sets, past + w))
            .intoArray(sets, to + w);
      }
    }
  }

  @Override
  public void xor(long[] sets, int[] steps) {
    for (int i = 0; i < steps.length - 4; i += 5) {
      for (int w = 0; w < WORDS; w += LANES) {
        fromArray(SPECIES, sets, steps[i + 1] + w)
            .lanewise(XOR, fromArray(SPECIES, sets, steps[i + 2] + w))
            .lanewise(XOR, fromArray(SPECIES, sets, steps[i + 3] + w))
            .lanewise(XOR, fromArray(SPECIES, sets, steps[i + 4] + w))
            .intoArray(sets, steps[i] + w);
      }
    }
  }

  @Override
  public void atLeast(long[] sets, int bitsSlot, int bits, int excludedSlot, int toSlot) {
    for (int w = 0; w < WORDS; w += LANES) {
      fromArray(SPECIES, sets, at(excludedSlot) + w)
          .lanewise(XOR, -1L)
          .intoArray(sets, at(toSlot) + w);
    }
    for (int bit = 0; bit < bits; bit++) {
      int half = WORDS << bit;
      for (int i = 0; i < half; i += LANES) {
        LongVector one = fromArray(SPECIES, sets, at(bitsSlot + bit) + (i & (WORDS - 1)));
        LongVector lower = fromArray(SPECIES, sets, at(toSlot) + i);
        lower.or(one).intoArray(sets, at(toSlot) + i);
        lower.and(one).intoArray(sets, at(toSlot) + half + i);
      }
    }
  }

  @Override
  public void union(long[] sets, int toSlot, int fromSlot, int count, int extraSlot) {
    for (int i = 0; i < count * WORDS; i += LANES) {
      fromArray(SPECIES, sets, at(fromSlot) + i)
          .or(fromArray(SPECIES, sets, at(extraSlot) + (i & (WORDS - 1))))
          .intoArray(sets, at(toSlot) + i);
    }
  }

  @Override
  public void increment(long[] sets, int counterSlot, int bits, int slot) {
    for (int w = 0; w < WORDS; w += LANES) {
      LongVector carry = fromArray(SPECIES, sets, at(slot) + w);
      for (int bit = 0; bit < bits; bit++) {
        LongVector digit = fromArray(SPECIES, sets, at(counterSlot + bit) + w);
        digit.lanewise(XOR, carry).intoArray(sets, at(counterSlot + bit) + w);
        carry = carry.and(digit);
      }
    }
  }

  @Override
  public void toBytes(long[] sets, int firstSlot, byte[] bytes, int offset) {
    int first = at(firstSlot);
    transpose(sets, first);
    for (int i = 0; i < Byte.SIZE * WORDS; i += LANES) {
      fromArray(SPECIES, sets, first + i)
          .reinterpretAsBytes()
          .intoArray(bytes, offset + i * Long.BYTES);
    }
  }

  @Override
  public void splitBytes(int[] numbers, long[] sets, int first) {
    for (int word = 0; word < Byte.SIZE * WORDS; word += LANES) {
      int row = (word & -WORDS) * Long.BYTES + (word & (WORDS - 1)) * 2;
      IntVector even =
          IntVector.fromArray(INTS, numbers, row + 32)
              .lanewise(LSHL, Short.SIZE)
              .or(IntVector.fromArray(INTS, numbers, row));
      IntVector odd =
          IntVector.fromArray(INTS, numbers, row + 48)
              .lanewise(LSHL, Short.SIZE)
              .or(IntVector.fromArray(INTS, numbers, row + 16));
      IntVector moved = even.lanewise(LSHR, Byte.SIZE).lanewise(XOR, odd).and(0x00ff00ff);
      even.lanewise(XOR, moved.lanewise(LSHL, Byte.SIZE))
          .reinterpretAsLongs()
          .intoArray(sets, first + word);
      odd.lanewise(XOR, moved)
          .reinterpretAsLongs()
          .intoArray(sets, first + Byte.SIZE * WORDS + word);
    }
  }

  @Override
  public void transpose(long[] sets, int first) {
    for (int w = first; w < first + WORDS; w += LANES) {
      LongVector a0 = fromArray(SPECIES, sets, w + 0 * WORDS);
      LongVector a1 = fromArray(SPECIES, sets, w + 1 * WORDS);
      LongVector a2 = fromArray(SPECIES, sets, w + 2 * WORDS);
      LongVector a3 = fromArray(SPECIES, sets, w + 3 * WORDS);
      LongVector a4 = fromArray(SPECIES, sets, w + 4 * WORDS);
      LongVector a5 = fromArray(SPECIES, sets, w + 5 * WORDS);
      LongVector a6 = fromArray(SPECIES, sets, w + 6 * WORDS);
      LongVector a7 = fromArray(SPECIES, sets, w + 7 * WORDS);
      LongVector b0 = a0.bitwiseBlend(a1.lanewise(LSHL, 1), 0xaaaaaaaaaaaaaaaaL);
      LongVector b1 = a0.lanewise(LSHR, 1).bitwiseBlend(a1, 0xaaaaaaaaaaaaaaaaL);
      LongVector b2 = a2.bitwiseBlend(a3.lanewise(LSHL, 1), 0xaaaaaaaaaaaaaaaaL);
      LongVector b3 = a2.lanewise(LSHR, 1).bitwiseBlend(a3, 0xaaaaaaaaaaaaaaaaL);
      LongVector b4 = a4.bitwiseBlend(a5.lanewise(LSHL, 1), 0xaaaaaaaaaaaaaaaaL);
      LongVector b5 = a4.lanewise(LSHR, 1).bitwiseBlend(a5, 0xaaaaaaaaaaaaaaaaL);
      LongVector b6 = a6.bitwiseBlend(a7.lanewise(LSHL, 1), 0xaaaaaaaaaaaaaaaaL);
      LongVector b7 = a6.lanewise(LSHR, 1).bitwiseBlend(a7, 0xaaaaaaaaaaaaaaaaL);
      LongVector c0 = b0.bitwiseBlend(b2.lanewise(LSHL, 2), 0xccccccccccccccccL);
      LongVector c1 = b1.bitwiseBlend(b3.lanewise(LSHL, 2), 0xccccccccccccccccL);
      LongVector c2 = b0.lanewise(LSHR, 2).bitwiseBlend(b2, 0xccccccccccccccccL);
      LongVector c3 = b1.lanewise(LSHR, 2).bitwiseBlend(b3, 0xccccccccccccccccL);
      LongVector c4 = b4.bitwiseBlend(b6.lanewise(LSHL, 2), 0xccccccccccccccccL);
      LongVector c5 = b5.bitwiseBlend(b7.lanewise(LSHL, 2), 0xccccccccccccccccL);
      LongVector c6 = b4.lanewise(LSHR, 2).bitwiseBlend(b6, 0xccccccccccccccccL);
      LongVector c7 = b5.lanewise(LSHR, 2).bitwiseBlend(b7, 0xccccccccccccccccL);
      c0.bitwiseBlend(c4.lanewise(LSHL, 4), 0xf0f0f0f0f0f0f0f0L).intoArray(sets, w + 0 * WORDS);
      c1.bitwiseBlend(c5.lanewise(LSHL, 4), 0xf0f0f0f0f0f0f0f0L).intoArray(sets, w + 1 * WORDS);
      c2.bitwiseBlend(c6.lanewise(LSHL, 4), 0xf0f0f0f0f0f0f0f0L).intoArray(sets, w + 2 * WORDS);
      c3.bitwiseBlend(c7.lanewise(LSHL, 4), 0xf0f0f0f0f0f0f0f0L).intoArray(sets, w + 3 * WORDS);
      c0.lanewise(LSHR, 4).bitwiseBlend(c4, 0xf0f0f0f0f0f0f0f0L).intoArray(sets, w + 4 * WORDS);
      c1.lanewise(LSHR, 4).bitwiseBlend(c5, 0xf0f0f0f0f0f0f0f0L).intoArray(sets, w + 5 * WORDS);
      c2.lanewise(LSHR, 4).bitwiseBlend(c6, 0xf0f0f0f0f0f0f0f0L).intoArray(sets, w + 6 * WORDS);
      c3.lanewise(LSHR, 4).bitwiseBlend(c7, 0xf0f0f0f0f0f0f0f0L).intoArray(sets, w + 7 * WORDS);
    }
  }

  @Override
  public void swap(long[] sets, int first, int count, int distance, long mask) {
    int gap = distance * WORDS;
    for (int pair = 0; pair < count / 2 * WORDS; pair += LANES) {
      int i = first + pair + (pair & -gap);
      LongVector low = fromArray(SPECIES, sets, i);
      LongVector high = fromArray(SPECIES, sets, i + gap);
      LongVector moved = low.lanewise(LSHR, distance).lanewise(XOR, high).and(mask);
      high.lanewise(XOR, moved).intoArray(sets, i + gap);
      low.lanewise(XOR, moved.lanewise(LSHL, distance)).intoArray(sets, i);
    }
  }

  @Override
  public boolean estimateRanks(Ranker ranker, float[] values, int first, int rows, Workspace work) {
    return VectorRanks.estimate(ranker, values, first, rows, work);
  }

  @Override
  public LeafSums leafSums(Ensemble ensemble) {
    LeafSums lookUps = RowSets.super.leafSums(ensemble);
    LeafSums shuffles = new VectorSums(ensemble, this);
    double saved =
        ensemble.trees.stream()
            .mapToDouble(tree -> lookUps.nanos(tree) - shuffles.nanos(tree))
            .sum();
    return VectorSums.SUITS_MACHINE && saved > 0 ? shuffles : lookUps;
  }

  @Override
  public double nanosPerSplit() {
    return 1.8 + 1.0 * WORDS / LANES;
  }
}
