package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.ROWS;
import static dev.sparkpredict.internal.trees.RowSets.at;

import java.util.List;

/**
 * Answers a feature's memberships 64 at a time, however many categories they list: a table gives a
 * row's rank a bit for each, and a transposition turns those bits into sets.
 */
final class MemberTables {
  // Costs, as the number of bounds that a circuit would test in the same time.
  private static final int COST_OF_TABLE = 150;
  private static final int RANKS_PER_COST = 12;

  private final long[][] tables;
  private final int missingRank;
  private final int firstSlot;
  final int endSlot;

  /** Whether tables are quicker than circuits, and not much larger. */
  static boolean pay(Ranker ranker, List<Membership> memberships) {
    long bounds = memberships.stream().mapToLong(one -> one.bounds().size()).sum();
    return bounds
        > (long) tableCount(memberships) * (COST_OF_TABLE + ranker.count / RANKS_PER_COST);
  }

  private static int tableCount(List<Membership> memberships) {
    return (memberships.size() + Long.SIZE - 1) / Long.SIZE;
  }

  /** The memberships get the slots from the first on, in order. */
  MemberTables(Ranker ranker, List<Membership> memberships, int firstSlot) {
    this.missingRank = ranker.count + 2; // Infinity may rank one past the last bound.
    this.tables = new long[tableCount(memberships)][missingRank + 1];
    this.firstSlot = firstSlot;
    this.endSlot = firstSlot + tables.length * Long.SIZE;
    for (int i = 0; i < memberships.size(); i++) {
      long[] table = tables[i / Long.SIZE];
      long bit = 1L << (i % Long.SIZE);
      memberships.get(i).bounds().forEach(bound -> table[ranker.rankOf(bound) + 1] ^= bit);
      table[missingRank] |= memberships.get(i).missingGoesRight() ? bit : 0;
    }
    for (long[] table : tables) {
      for (int rank = 1; rank < missingRank; rank++) {
        table[rank] ^= table[rank - 1];
      }
    }
  }

  /** Takes the ranks that the feature's ranker has just left in the workspace. */
  void compute(RowSets rowSets, long[] sets, Workspace work) {
    int[] ranks = work.steps;
    for (int word = 0; word < ROWS; word++) {
      ranks[word] = Math.min(missingRank, work.ranks[RowSets.rowOfWord(word)]);
    }
    for (int i = 0; i < tables.length; i++) {
      int slot = firstSlot + i * Long.SIZE;
      lookUp(tables[i], ranks, sets, at(slot));
      rowSets.fromWords(sets, slot);
    }
  }

  private static void lookUp(long[] table, int[] ranks, long[] sets, int first) {
    for (int word = 0; word < ROWS; word++) {
      sets[first + word] = table[ranks[word]];
    }
  }
}
