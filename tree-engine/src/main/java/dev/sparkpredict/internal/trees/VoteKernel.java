package dev.sparkpredict.internal.trees;

import static dev.sparkpredict.internal.trees.RowSets.ROWS;
import static dev.sparkpredict.internal.trees.RowSets.at;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The bit-sliced kernel for forests of pure leaves, where a tree adds either nothing or one fixed
 * weight to each output. A sum then depends only on the number of votes, which is counted for 512
 * rows at once without ever finding a row's leaf.
 */
final class VoteKernel implements Kernel {
  private static final int MOST_TREES = 0xffff;
  private static final int SPLITS_PER_CIRCUIT = 256;

  /** A circuit, and for each set of votes that it gives, the slot and the output voted for. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Round(Circuit circuit, int[] slots, int[] outputs) {}

  private final RowSets rowSets;
  private final Round[] rounds;
  private final int counterBits;
  private final int counterSlots;
  private final int firstCounter;
  private final int slots;

  /** By output and number of votes, the sum as adding them one at a time rounds it. */
  private final double[][] sumsByCount;

  private final Conditions conditions;

  /** The weight of a vote for each output, if the ensemble is of this kind. */
  static Optional<double[]> weights(Ensemble ensemble) {
    double[] weights = new double[ensemble.start.length];
    for (Tree tree : ensemble.trees) {
      for (int i = 0; i < tree.values.length; i++) {
        int output = tree.firstOutput + i % tree.width;
        if (weights[output] == 0) {
          weights[output] = tree.values[i];
        } else if (tree.values[i] != 0 && tree.values[i] != weights[output]) {
          return Optional.empty();
        }
      }
    }
    return ensemble.trees.size() <= MOST_TREES ? Optional.of(weights) : Optional.empty();
  }

  VoteKernel(Ensemble ensemble, double[] weights, RowSets rowSets) {
    this.rowSets = rowSets;
    List<Crown> crowns =
        ensemble.trees.stream().map(tree -> new Crown(tree, Crown.MOST_EXITS)).toList();
    List<List<Crown>> groups = group(crowns);
    int localSlots = groups.stream().mapToInt(VoteKernel::slotsNeeded).max().orElse(0);
    Conditions.Builder questions = new Conditions.Builder(crowns, localSlots);
    this.rounds = groups.stream().map(group -> round(group, questions)).toArray(Round[]::new);
    this.conditions = questions.build();

    int[] voters = new int[weights.length];
    for (Round round : rounds) {
      Arrays.stream(round.outputs).forEach(output -> voters[output]++);
    }
    int most = Arrays.stream(voters).max().orElse(0);
    this.counterBits = Integer.SIZE - Integer.numberOfLeadingZeros(most);
    this.counterSlots = counterBits > Byte.SIZE ? 2 * Byte.SIZE : Byte.SIZE;
    this.firstCounter = conditions.slots();
    this.slots = firstCounter + weights.length * counterSlots;
    this.sumsByCount = new double[weights.length][];
    Precision precision = ensemble.precision;
    for (int output = 0; output < weights.length; output++) {
      double[] sums = new double[voters[output] + 1];
      sums[0] = ensemble.start[output];
      for (int count = 1; count < sums.length; count++) {
        sums[count] = precision.round(sums[count - 1] + precision.round(weights[output]));
      }
      sumsByCount[output] = sums;
    }
  }

  private static List<List<Crown>> group(List<Crown> crowns) {
    List<List<Crown>> groups = new ArrayList<>();
    for (int from = 0, to = 0; from < crowns.size(); from = to) {
      int exits = crowns.get(to++).exits.length;
      while (to < crowns.size() && exits + crowns.get(to).exits.length <= SPLITS_PER_CIRCUIT) {
        exits += crowns.get(to++).exits.length;
      }
      groups.add(crowns.subList(from, to));
    }
    return groups;
  }

  /** An upper bound: the routing, a set for each output, and the partial XORs. */
  private static int slotsNeeded(List<Crown> group) {
    int slots = Circuit.FIRST_LOCAL;
    for (Crown crown : group) {
      int operands = changes(crown).values().stream().mapToInt(Ints::size).sum();
      slots += crown.splits.length + crown.tree.width + operands / 3;
    }
    return slots;
  }

  /** By output, the exits at which the vote for it starts or stops. */
  private static Map<Integer, Ints> changes(Crown crown) {
    Map<Integer, Ints> changes = new TreeMap<>();
    Tree tree = crown.tree;
    boolean[] voting = new boolean[tree.width];
    for (int exit = 0; exit < crown.exits.length; exit++) {
      for (int k = 0; k < tree.width; k++) {
        if (voting[k] != (tree.value(~crown.exits[exit], k) != 0)) {
          voting[k] = !voting[k];
          changes.computeIfAbsent(tree.firstOutput + k, unused -> new Ints()).add(exit);
        }
      }
    }
    return changes;
  }

  private static Round round(List<Crown> crowns, Conditions.Builder questions) {
    Routing routing = new Routing(crowns, questions);
    Ints slots = new Ints();
    Ints outputs = new Ints();
    for (int c = 0; c < crowns.size(); c++) {
      for (Map.Entry<Integer, Ints> change : changes(crowns.get(c)).entrySet()) {
        Ints operands = change.getValue();
        for (int i = 0; i < operands.size(); i++) {
          operands.set(i, routing.atOrPast(c, operands.get(i)));
        }
        int slot = routing.circuit.reserve(1);
        routing.circuit.xor(slot, operands);
        slots.add(slot);
        outputs.add(change.getKey());
      }
    }
    return new Round(routing.circuit.build(), slots.toArray(), outputs.toArray());
  }

  @Override
  public void score(Feature[] features, int rows, double[][] sums, Workspace work) {
    long[] sets = work.rowSets(slots);
    for (int from = 0; from < rows; from += ROWS) {
      int count = Math.min(ROWS, rows - from);
      conditions.compute(rowSets, sets, features, from, rows, work);
      countVotes(sets);
      writeSums(sets, from, count, sums, work);
    }
  }

  private void countVotes(long[] sets) {
    Arrays.fill(sets, at(firstCounter), at(slots), 0);
    for (Round round : rounds) {
      round.circuit.run(rowSets, sets);
      for (int i = 0; i < round.slots.length; i++) {
        int counter = firstCounter + round.outputs[i] * counterSlots;
        rowSets.increment(sets, counter, counterBits, round.slots[i]);
      }
    }
  }

  private void writeSums(long[] sets, int from, int rows, double[][] sums, Workspace work) {
    byte[] counts = work.ids(2 * ROWS);
    Arrays.fill(counts, ROWS, 2 * ROWS, (byte) 0);
    for (int output = 0; output < sumsByCount.length; output++) {
      for (int part = 0; part < counterSlots / Byte.SIZE; part++) {
        int counter = firstCounter + output * counterSlots + part * Byte.SIZE;
        rowSets.toBytes(sets, counter, counts, part * ROWS);
      }
      double[] table = sumsByCount[output];
      double[] to = sums[output];
      for (int row = 0; row < rows; row++) {
        int at = RowSets.byteOf(row);
        to[from + row] = table[(counts[at] & 0xff) | (counts[ROWS + at] & 0xff) << Byte.SIZE];
      }
    }
  }
}
