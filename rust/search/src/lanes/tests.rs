//! The lanes against the engine that plays one table at a time.

use fearless_simd::{Level, i8x16, i8x32, i8x64};
use forehand_core::{Beat, Card, PerSeat, Piles, Purpose, State, TrickRules, payoff};
use forehand_games::testing::random_game;
use forehand_games::{AnyGame, dispatch};

use super::dice::{Dice, Seeds};
use super::row::Strip;
use super::*;
use crate::cpu::{Vector, Wide};

/// Runs a generic test for each game, `$rounds` times with random options.
macro_rules! for_random_games {
    ($rounds:expr, |$game:ident, $rng:ident| $body:expr) => {
        let $rng = &mut Rng::new(line!().into(), Purpose::Playout, 0);
        for name in AnyGame::NAMES.repeat($rounds) {
            dispatch!(AnyGame, &random_game(name, $rng), $game => $body);
        }
    };
}

/// A random deal with a random dealer, played at random until `wanted` holds for the kernel.
fn position_where<G: Tally>(
    game: &G,
    rng: &mut Rng,
    wanted: impl Fn(&Table) -> bool,
) -> Position<G> {
    loop {
        let dealer = Seat::new(rng.below(game.players()));
        let context = Context { dealer, ..Context::standalone(game) };
        let mut position = *State::shuffled(*game, context, rng.word(), 0).position();
        while let Some(action) = position.random_action(game, rng) {
            if is_ready(game, &position) && wanted(&position.table) {
                return position;
            }
            position.apply_unchecked(game, action);
        }
    }
}

fn any_position<G: Tally>(game: &G, rng: &mut Rng) -> Position<G> {
    let left = 1 + rng.below(G::HAND) as u8;
    let played = rng.below(game.dealt_in(game.last_seat()).len());
    let open = |table: &Table| table.trick.map_or(0, |trick| trick.cards.len());
    position_where(game, rng, |table| table.tricks_left <= left && open(table) >= played)
}

/// Plays a lane's cards on `table`, checking each. `seen` gets every choice and what was chosen.
fn replay<G: Tally>(
    play_outs: &PlayOuts<G>,
    lane: usize,
    table: &mut Table,
    mut seen: impl FnMut(CardSet, Card),
) {
    let PlayOuts { game, codes, batch, .. } = play_outs;
    while table.phase == Phase::Play {
        let Shape { tricks, place, .. } = Shape::of(table, game.players());
        let (code, legal) = (batch.hands[place][tricks - 1][lane], table.legal_plays(&codes.rules));
        let card = legal.iter().find(|&card| codes.under(table.trump).code(card) == code);
        let card = card.unwrap_or_else(|| panic!("{code:#x} is illegal: {game:?} {table:?}"));
        seen(legal, card);
        table.play_unchecked(&codes.rules, card);
    }
}

/// A batch of different deals that are equally far into the play.
fn batch_of<G: Tally>(game: &G, rng: &mut Rng) -> Vec<Position<G>> {
    let shape = Shape::of(&any_position(game, rng).table, game.players());
    let alike = |table: &Table| Shape::of(table, game.players()) == shape;
    (0..LANES).map(|_| position_where(game, rng, alike)).collect()
}

fn each_of<G: Tally>(
    starts: &[Position<G>],
    rng: &mut Rng,
) -> impl FnMut(usize, &mut Position<G>) -> Rng {
    |i, position| {
        *position = starts[i];
        rng.fork()
    }
}

#[test]
fn every_lane_plays_legally_and_scores_as_the_table_does() {
    fn check<G: Tally>(game: &G, rng: &mut Rng) {
        let starts = batch_of(game, rng);
        for cpu in Cpu::available() {
            let (mut play_outs, mut ends) = (PlayOuts::new(*game, cpu), Vec::new());
            let end = |_, table: &Table, points: &Scores| ends.push((table.tricks, *points));
            play_outs.play(LANES, each_of(&starts, rng), end);
            for (lane, mut position) in starts.iter().copied().enumerate() {
                replay(&play_outs, lane, &mut position.table, |_, _| {});
                assert_eq!(ends[lane], (position.table.tricks, position.points(game)), "{game:?}");
            }
        }
    }
    for_random_games!(100, |game, rng| check(game, rng));
}

#[test]
fn duties_that_no_game_combines_yet_are_kept_too() {
    fn check<G: Tally>(game: &G, rng: &mut Rng) {
        let (starts, mut play_outs) = (batch_of(game, rng), PlayOuts::new(*game, Cpu::chosen()));
        let [may_trump, must_trump, break_trumps] = [(); 3].map(|()| rng.below(2) == 0);
        let beat = [Beat::Never, Beat::WhenTrumpsAreLed, Beat::Always][rng.below(3)];
        play_outs.codes.rules =
            TrickRules { may_trump, must_trump, break_trumps, beat, ..game.trick_rules() };
        play_outs.play(LANES, each_of(&starts, rng), |_, _, _| {});
        for (lane, Position { mut table, .. }) in starts.into_iter().enumerate() {
            replay(&play_outs, lane, &mut table, |_, _| {});
            assert_eq!(table.turn.index(), play_outs.batch.endings.last[lane].into());
        }
    }
    for_random_games!(50, |game, rng| check(game, rng));
}

#[test]
fn endings_that_share_a_key_share_a_score() {
    fn check<G: Tally>(game: &G, rng: &mut Rng) {
        let (start, mut play_outs) = (any_position(game, rng), PlayOuts::new(*game, Cpu::chosen()));
        let (seat, mut scores) = (Seat::new(rng.below(game.players())), vec![None; G::KEYS]);
        for count in [1, 17, LANES, LANES, LANES, LANES] {
            let (mean, mut sum) = (play_outs.total(&start, seat, count, rng).mean(), 0.0);
            for lane in 0..count {
                let mut end = start;
                replay(&play_outs, lane, &mut end.table, |_, _| {});
                let (key, points) =
                    (game.key(&start, &play_outs.batch.endings, lane), end.points(game));
                assert_eq!(*scores[usize::from(key)].get_or_insert(points), points, "{game:?}");
                sum += payoff(game, end.table.dealer, &points, seat);
            }
            assert!((mean - sum / count as f64).abs() < 1e-9, "{game:?}");
        }
    }
    for_random_games!(200, |game, rng| check(game, rng));
}

#[test]
fn every_path_and_every_width_plays_the_same_cards() {
    /// Two runs, so that the generators are saved and restored.
    fn twice(mut batch: Batch, codes: &Codes, run: &dyn Fn(Play<'_>)) -> String {
        run(Play { batch: &mut batch, codes, lanes: LANES });
        run(Play { batch: &mut batch, codes, lanes: LANES });
        format!("{:?}", (batch.hands, batch.endings))
    }
    fn check<G: Tally>(game: &G, rng: &mut Rng) {
        let (starts, mut play_outs) = (batch_of(game, rng), PlayOuts::new(*game, Cpu::chosen()));
        play_outs.play(LANES, each_of(&starts, rng), |_, _, _| {});
        compare(&play_outs.batch, &play_outs.codes);
    }
    fn compare(batch: &Batch, codes: &Codes) {
        #[cfg(target_arch = "x86_64")]
        let simd = Level::baseline().as_sse2().unwrap();
        #[cfg(target_arch = "aarch64")]
        let simd = Level::baseline().as_neon().unwrap();
        let outcome = |run: &dyn Fn(Play<'_>)| twice(batch.clone(), codes, run);
        let plain = outcome(&|play| play.run_on::<_, i8x16<_>>(simd));
        assert!(outcome(&|play| play.run_on::<_, i8x32<_>>(simd)) == plain, "32 lanes");
        assert!(outcome(&|play| play.run_on::<_, i8x64<_>>(simd)) == plain, "64 lanes");
        for cpu in Cpu::available() {
            assert!(outcome(&|play| cpu.run_wide(play)) == plain, "{cpu:?}");
        }
    }
    for_random_games!(20, |game, rng| check(game, rng));
}

/// Fails about once in a million for `counts` of equally likely outcomes.
fn assert_even(counts: &[u64]) {
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    let statistic: f64 = counts.iter().map(|&n| (n as f64 - expected).powi(2) / expected).sum();
    // The Wilson-Hilferty approximation of the chi-square distribution.
    let freedom = counts.len() as f64 - 1.0;
    let spread = 2.0 / (9.0 * freedom);
    let z = ((statistic / freedom).cbrt() - 1.0 + spread) / spread.sqrt();
    assert!(z < 4.75, "z = {z} for {counts:?}");
}

#[test]
fn each_legal_card_is_equally_likely() {
    fn count<G: Tally>(game: &G, rng: &mut Rng, counts: &mut [[u64; 13]; 14]) {
        let (start, mut play_outs) =
            (position_where(game, rng, |_| true), PlayOuts::new(*game, Cpu::chosen()));
        for _ in 0..10 {
            play_outs.total(&start, Seat::new(0), 2 * LANES, rng);
            for lane in 0..LANES {
                replay(&play_outs, lane, &mut { start.table }, |legal, card| {
                    counts[legal.len()][legal.count_below(card)] += 1;
                });
            }
        }
    }
    let rng = &mut Rng::new(3, Purpose::Playout, 0);
    for name in AnyGame::NAMES {
        let mut counts = [[0; 13]; 14];
        for _ in 0..60 {
            dispatch!(AnyGame, &random_game(name, rng), game => count(game, rng, &mut counts));
        }
        assert!(counts[5][0] > 1000);
        (2..14).filter(|&n| counts[n][0] > 0).for_each(|n| assert_even(&counts[n][..n]));
    }
}

#[test]
fn draws_are_independent_of_the_last_ones_and_of_their_neighbours() {
    struct Count<'a>(&'a mut [Vec<u64>; 2]);
    impl Wide for Count<'_> {
        #[inline(always)]
        fn run<S: fearless_simd::Simd, V: Vector<S>>(self, simd: S) {
            let (strip, mut seeds) = (Strip::<S, V>::new(simd, 0), Seeds::default());
            let mut rng = Rng::new(4, Purpose::Playout, 0);
            (0..LANES).for_each(|lane| seeds.set(lane, rng.word()));
            let (mut dice, bound) = (Dice::load(strip, &seeds), strip.splat(13_u8));
            for _ in 0..20_000 {
                let (a, b, c) = (dice.below(bound), dice.below(bound), dice.below(bound));
                for i in 0..16 {
                    self.0[0][(a[i] as usize * 13 + b[i] as usize) * 13 + c[i] as usize] += 1;
                }
                for i in 0..8 {
                    self.0[1][a[2 * i] as usize * 13 + a[2 * i + 1] as usize] += 1;
                }
            }
        }
    }
    let mut counts = [vec![0; 13 * 13 * 13], vec![0; 13 * 13]];
    Cpu::chosen().run_wide(Count(&mut counts));
    counts.iter().for_each(|counts| assert_even(counts));
}

#[test]
fn the_words_that_are_not_redrawn_divide_evenly() {
    /// The first draw when the first word is `word`, if the rest of the state does not change it.
    struct Fixed<'a>(u16, u8, &'a mut Option<i8>);
    impl Wide for Fixed<'_> {
        #[inline(always)]
        fn run<S: fearless_simd::Simd, V: Vector<S>>(self, simd: S) {
            let (Fixed(word, bound, draw), mut seeds) = (self, Seeds::default());
            (0..16).for_each(|lane| seeds.set(lane, (lane as u64) << 32 | u64::from(word)));
            let strip = Strip::<S, V>::new(simd, 0);
            let draws = Dice::load(strip, &seeds).below(strip.splat(bound));
            *draw = (0..16).all(|lane| draws[lane] == draws[0]).then_some(draws[0]);
        }
    }
    for bound in [3, 6, 8, 13] {
        let (mut counts, mut draw) = (vec![0; bound], None);
        for word in 0..=u16::MAX {
            Cpu::chosen().run_wide(Fixed(word, bound as u8, &mut draw));
            draw.inspect(|&draw| counts[draw as usize] += 1);
        }
        assert_eq!(counts, vec![65536 / bound; bound]);
    }
}

#[test]
fn means_agree_with_the_whole_game_tree() {
    /// The mean payoff under random play, and the mean of its square.
    fn moments<G: Tally>(game: &G, position: &Position<G>, seat: Seat) -> [f64; 2] {
        if position.is_over() {
            return [1, 2].map(|power| position.payoffs(game)[seat].powi(power));
        }
        let legal = position.legal(game);
        legal.iter().fold([0.0; 2], |sums, action| {
            let mut child = *position;
            child.apply_unchecked(game, action);
            let child = moments(game, &child, seat);
            [0, 1].map(|i| sums[i] + child[i] / legal.len() as f64)
        })
    }
    fn check<G: Tally>(game: &G, rng: &mut Rng) {
        let left = if game.players() > 4 { 2 } else { 3 };
        let start = position_where(game, rng, |table| table.tricks_left == left);
        let ([exact, square], seat) = (moments(game, &start, start.table.turn), start.table.turn);
        let mean = PlayOuts::new(*game, Cpu::chosen()).total(&start, seat, 20_000, rng).mean();
        let error = ((square - exact * exact).max(0.0) / 20_000.0).sqrt();
        assert!((mean - exact).abs() < 5.0 * error + 1e-9, "{mean} for {exact} in {game:?}");
    }
    for_random_games!(20, |game, rng| check(game, rng));
}

#[test]
fn a_play_out_does_not_depend_on_its_company() {
    fn check<G: Tally>(game: &G, rng: &mut Rng) {
        let starts: Vec<_> = (0..20).map(|_| any_position(game, rng)).collect();
        let (mut play_outs, mut ends) = (PlayOuts::new(*game, Cpu::chosen()), [None; 20]);
        play_outs
            .play(20, each_of(&starts, &mut rng.clone()), |i, _, points| ends[i] = Some(*points));
        for (start, end) in starts.chunks(1).zip(ends) {
            play_outs.play(1, each_of(start, rng), |_, _, points| assert_eq!(Some(*points), end));
        }
    }
    for_random_games!(10, |game, rng| check(game, rng));
}

#[test]
fn the_lanes_deal_what_the_plain_shuffle_deals() {
    fn check<G: Tally>(game: &G, rng: &mut Rng) {
        let (seed, dealer) = (rng.word(), Seat::new(rng.below(game.players())));
        let mut shuffler = Dealer::new(*game, dealer, seed);
        // With 52 cards, one deal in some hundreds rejects a word. The indices carry into the high word.
        for first in (0..8).map(|batch| (rng.word() << 32 | 0xffff_ff10) + batch * LANES as u64) {
            let plain = |lane| Deal::shuffled(game, dealer, seed, first + lane).piles(game, dealer);
            let plain: Vec<_> = (0..LANES as u64).map(plain).collect();
            for cpu in Cpu::available() {
                shuffler.shuffle(cpu, first);
                for (lane, &piles) in plain.iter().enumerate() {
                    let mut hands = PerSeat::default();
                    let stock = shuffler.deal(lane, &mut hands);
                    assert_eq!(Piles { hands, stock }, piles, "{game:?}");
                }
            }
        }
    }
    for_random_games!(12, |game, rng| check(game, rng));
}
