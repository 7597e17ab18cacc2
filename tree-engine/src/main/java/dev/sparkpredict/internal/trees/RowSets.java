package dev.sparkpredict.internal.trees;

import java.util.Arrays;

/**
 * Operations on sets of up to 512 rows, a bit for each. The sets lie side by side in one array and
 * are known by their slot in it.
 */
interface RowSets {
  int ROWS = 512;
  int WORDS = ROWS / Long.SIZE;

  /** The slots of the full set and the empty one. */
  int ALL = 0;

  int NONE = 1;

  /** The best implementation for this JVM. */
  RowSets BEST = load();

  /** The index of a slot's first word. Six words and an array's header fill a cache line. */
  static int at(int slot) {
    return 6 + slot * WORDS;
  }

  /**
   * An array for so many sets. It is at least half a G1 region long, because the collector starts
   * such an array on a region's boundary, and sets that straddle cache lines are a third slower.
   */
  static long[] allocate(int slots) {
    long halfRegion = Math.min(Runtime.getRuntime().maxMemory() / 2048 + (1 << 19), 8 << 20);
    long[] sets = new long[Math.max(at(slots), (int) halfRegion / Long.BYTES)];
    Arrays.fill(sets, at(ALL), at(ALL + 1), -1L);
    return sets;
  }

  /**
   * Runs {@linkplain Circuit.Builder#route routing steps} of four indexes each: from, past, coarse
   * and fine. Their results fill the slots from the first on.
   */
  void route(long[] sets, int[] steps, int firstSlot);

  /** Runs steps of five indexes each: a destination, and four sets to XOR into it. */
  void xor(long[] sets, int[] steps);

  /**
   * From the sets of a number's bits, lowest first, makes a set for each value that it can have:
   * the rows where it is at least that. The first set is all the rows but the excluded ones.
   */
  void atLeast(long[] sets, int bitsSlot, int bits, int excludedSlot, int toSlot);

  /** Sets each of so many adjacent sets to the union of another run's set with one extra set. */
  void union(long[] sets, int toSlot, int fromSlot, int count, int extraSlot);

  /** Adds one, for the rows of a set, to a binary counter that has a set for each bit. */
  void increment(long[] sets, int counterSlot, int bits, int slot);

  /**
   * Turns eight adjacent sets, lowest bit first, into a byte for each row, and spoils them. The
   * bytes are in the order of {@link #byteOf}.
   */
  void toBytes(long[] sets, int firstSlot, byte[] bytes, int offset);

  /**
   * Which of 512 bytes stands for a row. Within each 64, an int has a byte from each run of 16
   * rows, since vectors of ints can be packed in that order by shifts alone.
   */
  static int byteOf(int row) {
    return (row & -64) | (row & 15) << 2 | (row >> 4 & 3);
  }

  /** How many bytes it takes to include those of the first so many rows. */
  static int bytesFor(int rows) {
    return (rows & -64) + Math.min(64, 4 * (rows & 63));
  }

  /** Turns a number of 16 bits for each row into a set for each bit, lowest first. */
  default void fromNumbers(int[] numbers, long[] sets, int firstSlot) {
    int first = at(firstSlot);
    splitBytes(numbers, sets, first);
    transpose(sets, first);
    transpose(sets, first + Byte.SIZE * WORDS);
  }

  /** Fills eight sets from this index on with the numbers' low bytes, and eight with the high. */
  void splitBytes(int[] numbers, long[] sets, int first);

  /** Turns a word for each row, as {@link #rowOfWord} orders them, into a set for each bit. */
  default void fromWords(long[] sets, int firstSlot) {
    int first = at(firstSlot);
    for (int eight = 0; eight < Long.SIZE; eight += Byte.SIZE) {
      transpose(sets, first + eight * WORDS);
    }
    swap(sets, first, Long.SIZE, 8, 0x00ff00ff00ff00ffL);
    swap(sets, first, Long.SIZE, 16, 0x0000ffff0000ffffL);
    swap(sets, first, Long.SIZE, 32, 0x00000000ffffffffL);
  }

  /** Transposes each 8 by 8 square of bits in the eight sets from this index on. */
  void transpose(long[] sets, int first);

  /** One round of a bit transposition of so many sets, between those that lie this far apart. */
  void swap(long[] sets, int first, int count, int distance, long mask);

  /** The row for which one of the words of 64 adjacent sets stands. */
  static int rowOfWord(int word) {
    int bit = word / WORDS;
    int at = bit % Byte.SIZE * (ROWS / Byte.SIZE) + word % WORDS * Long.BYTES + bit / Byte.SIZE;
    return (at & -64) | (at & 3) << 4 | (at >> 2 & 15);
  }

  /**
   * Does a ranker's look-up, into the workspace's ranks. Outside crowded cells they are right if
   * this returns true, and otherwise may be one too low.
   */
  boolean estimateRanks(Ranker ranker, float[] values, int first, int rows, Workspace work);

  /** The quickest way here to add up an ensemble's leaves. */
  default LeafSums leafSums(Ensemble ensemble) {
    return new LookUpSums(ensemble, this);
  }

  /** About how many nanoseconds a split costs, for all 512 rows. */
  double nanosPerSplit();

  private static RowSets load() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
      try {
        Class<?> type = Class.forName(RowSets.class.getPackageName() + ".VectorRowSets");
        return type.asSubclass(RowSets.class).getDeclaredConstructor().newInstance();
      } catch (ReflectiveOperationException | LinkageError e) {
        // The vectors are too narrow, or this JDK has changed the incubating API.
        return new PlainRowSets();
      }
    }
    return new PlainRowSets();
  }
}
