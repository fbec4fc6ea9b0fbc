//! The lanes against the engine that plays one table at a time.

use fearless_simd::{Level, i8x16, i8x32, i8x64};
use forehand_core::testing::random_deal;
use forehand_core::{Beat, Card, Deal, LeadBan, PerSeat, TrickRules, payoff};

use super::batch::SLOTS;
use super::*;
use crate::runtime::cpu::Wide;

/// Whether the lanes play `game`. The checks that look into them need that.
pub fn has_lanes<G: LaneScoring>(game: &G) -> bool {
    Codes::new(game).is_some()
}

/// A random deal with a random dealer, played at random until `wanted` holds for the kernel.
fn position_where<G: LaneScoring>(
    game: &G,
    rng: &mut Rng,
    wanted: impl Fn(&Table) -> bool,
) -> Position<G> {
    loop {
        let mut position = *random_deal(*game, rng).position();
        while let Some(action) = position.random_action(game, rng) {
            if is_ready(game, &position) && wanted(&position.table) {
                return position;
            }
            position.apply_unchecked(game, action);
        }
    }
}

fn any_position<G: LaneScoring>(game: &G, rng: &mut Rng) -> Position<G> {
    let left = 1 + rng.below(game.max_tricks().into()) as u8;
    let played = rng.below(game.dealt_in(game.last_seat()).len());
    let open = |table: &Table| table.trick.map_or(0, |trick| trick.cards.len());
    position_where(game, rng, |table| table.tricks_left <= left && open(table) >= played)
}

/// Plays a lane's cards on `table`, checking each. `seen` gets every choice and what was chosen.
fn replay<G: LaneScoring>(
    play_outs: &PlayOuts<G>,
    lane: usize,
    table: &mut Table,
    mut seen: impl FnMut(CardSet, Card),
) {
    let PlayOuts { game, codes: Some(codes), batch, .. } = play_outs else { panic!("no lanes") };
    while table.phase == Phase::Play {
        let Shape { tricks, place, .. } = Shape::of(table, game.players());
        let (code, legal) = (batch.hands[place][tricks - 1][lane], table.legal_plays(&codes.rules));
        let card = legal.iter().find(|&card| codes.under(table.trump()).code(card) == code);
        let card = card.unwrap_or_else(|| panic!("{code:#x} is illegal: {game:?} {table:?}"));
        seen(legal, card);
        table.play_unchecked(&codes.rules, card);
    }
}

/// A batch of different deals that are equally far into the play.
fn batch_of<G: LaneScoring>(game: &G, rng: &mut Rng) -> Vec<Position<G>> {
    let shape = Shape::of(&any_position(game, rng).table, game.players());
    let alike = |table: &Table| Shape::of(table, game.players()) == shape;
    (0..LANES).map(|_| position_where(game, rng, alike)).collect()
}

fn each_of<G: LaneScoring>(
    starts: &[Position<G>],
    rng: &mut Rng,
) -> impl FnMut(&G, usize, &mut Position<G>) -> Rng {
    |_, i, position| {
        *position = starts[i];
        rng.fork()
    }
}

pub fn every_lane_plays_legally_and_scores_as_the_table_does<G: LaneScoring>(
    game: G,
    rng: &mut Rng,
) {
    let game = &game;
    let starts = batch_of(game, rng);
    for cpu in Cpu::available() {
        let (mut play_outs, mut ends) = (PlayOuts::new(*game, cpu), Vec::new());
        let end = |_: &G, _, table: &Table, points: &Scores| ends.push((table.tricks, *points));
        play_outs.play(LANES, each_of(&starts, rng), end);
        for (lane, mut position) in starts.iter().copied().enumerate() {
            replay(&play_outs, lane, &mut position.table, |_, _| {});
            assert_eq!(ends[lane], (position.table.tricks, position.points(game)), "{game:?}");
        }
    }
}

pub fn a_quick_opening_is_the_plain_one<G: LaneScoring>(game: G, rng: &mut Rng) {
    let (cpu, mut start) = (Cpu::chosen(), *random_deal(game, rng).position());
    while !start.is_over() {
        let (mut quick, mut plain, mut twin) = (start, start, rng.clone());
        game.open_at_random(&mut quick, |cards| pick_card(cpu, cards, rng));
        while twin.clone().word() != rng.clone().word() {
            act_at_random(cpu, &game, &mut plain, &mut twin);
        }
        assert_eq!(quick, plain, "{game:?}");
        act_at_random(cpu, &game, &mut start, rng);
    }
}

pub fn duties_that_no_game_combines_yet_are_kept_too<G: LaneScoring>(game: G, rng: &mut Rng) {
    let game = &game;
    let (starts, mut play_outs) = (batch_of(game, rng), PlayOuts::new(*game, Cpu::chosen()));
    let [may_trump, must_trump, has_ban] = [(); 3].map(|()| rng.below(2) == 0);
    let beat = [Beat::Never, Beat::WhenTrumpsAreLed, Beat::Always, Beat::InSuit][rng.below(4)];
    let ban = game.special_suit().map_or(Some(LeadBan::TRUMPS), |_| game.trick_rules().lead_ban);
    play_outs.codes.as_mut().unwrap().rules = TrickRules {
        may_trump,
        must_trump,
        lead_ban: ban.filter(|_| has_ban),
        beat,
        ..game.trick_rules()
    };
    play_outs.play(LANES, each_of(&starts, rng), |_, _, _, _| {});
    for (lane, Position { mut table, .. }) in starts.into_iter().enumerate() {
        replay(&play_outs, lane, &mut table, |_, _| {});
        assert_eq!(table.turn.index(), play_outs.batch.endings.last[lane].into());
    }
}

pub fn endings_that_share_a_key_share_a_score<G: LaneScoring>(game: G, rng: &mut Rng) {
    let game = &game;
    let (start, mut play_outs) = (any_position(game, rng), PlayOuts::new(*game, Cpu::chosen()));
    let (seat, mut scores) =
        (Seat::new(rng.below(game.players())), vec![None; game.key_bound().unwrap_or(0)]);
    for count in [1, 17, LANES, LANES, LANES, LANES] {
        let (mean, mut sum) = (play_outs.total(&start, seat, count, rng).mean(), 0.0);
        for lane in 0..count {
            let mut end = start;
            replay(&play_outs, lane, &mut end.table, |_, _| {});
            let points = end.points(game);
            if game.key_bound().is_some() {
                let key = game.key(&start, &play_outs.batch.endings, lane);
                assert_eq!(*scores[usize::from(key)].get_or_insert(points), points, "{game:?}");
            }
            sum += payoff(game, end.table.dealer, &points, seat);
        }
        assert!((mean - sum / count as f64).abs() < 1e-9, "{game:?}");
    }
}

/// Two runs, so that the generators are saved and restored.
fn twice(mut batch: LaneBatch, codes: &Codes, run: &dyn Fn(Play<'_>)) -> String {
    run(Play { batch: &mut batch, codes, lanes: LANES });
    run(Play { batch: &mut batch, codes, lanes: LANES });
    format!("{:?}", (batch.hands, batch.endings))
}
pub fn every_path_and_every_width_plays_the_same_cards<G: LaneScoring>(game: G, rng: &mut Rng) {
    let game = &game;
    let (starts, mut play_outs) = (batch_of(game, rng), PlayOuts::new(*game, Cpu::chosen()));
    play_outs.play(LANES, each_of(&starts, rng), |_, _, _, _| {});
    compare(&play_outs.batch, play_outs.codes.as_ref().unwrap());
}
fn compare(batch: &LaneBatch, codes: &Codes) {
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

/// Fails about once in a million for `counts` of equally likely outcomes.
pub(super) fn assert_even(counts: &[u64]) {
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    let statistic: f64 = counts.iter().map(|&n| (n as f64 - expected).powi(2) / expected).sum();
    // The Wilson-Hilferty approximation of the chi-square distribution.
    let freedom = counts.len() as f64 - 1.0;
    let spread = 2.0 / (9.0 * freedom);
    let z = ((statistic / freedom).cbrt() - 1.0 + spread) / spread.sqrt();
    assert!(z < 4.75, "z = {z} for {counts:?}");
}

/// The mean payoff under random play, and the mean of its square.
fn moments<G: LaneScoring>(game: &G, position: &Position<G>, seat: Seat) -> [f64; 2] {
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
pub fn means_agree_with_the_whole_game_tree<G: LaneScoring>(game: G, rng: &mut Rng) {
    let game = &game;
    let left = game.max_tricks().min(if game.players() > 4 { 2 } else { 3 });
    let start = position_where(game, rng, |table| table.tricks_left == left);
    let ([exact, square], seat) = (moments(game, &start, start.table.turn), start.table.turn);
    let mean = PlayOuts::new(*game, Cpu::chosen()).total(&start, seat, 20_000, rng).mean();
    let error = ((square - exact * exact).max(0.0) / 20_000.0).sqrt();
    assert!((mean - exact).abs() < 5.0 * error + 1e-9, "{mean} for {exact} in {game:?}");
}

pub fn a_play_out_does_not_depend_on_its_company<G: LaneScoring>(game: G, rng: &mut Rng) {
    let game = &game;
    let starts: Vec<_> = (0..20).map(|_| any_position(game, rng)).collect();
    let (mut play_outs, mut ends) = (PlayOuts::new(*game, Cpu::chosen()), [None; 20]);
    play_outs
        .play(20, each_of(&starts, &mut rng.clone()), |_, i, _, points| ends[i] = Some(*points));
    for (start, end) in starts.chunks(1).zip(ends) {
        play_outs.play(1, each_of(start, rng), |_, _, _, points| assert_eq!(Some(*points), end));
    }
}

pub fn the_lanes_deal_what_the_plain_shuffle_deals<G: LaneScoring>(game: G, rng: &mut Rng) {
    let (seed, context) = (rng.word(), *random_deal(game, rng).context());
    let mut shuffler = Dealer::new(&game, context, seed);
    // With 52 cards, one deal in some hundreds rejects a word. The indices carry into the high word.
    for first in (0..8).map(|batch| (rng.word() << 32 | 0xffff_ff10) + batch * LANES as u64) {
        let plain =
            |lane| Deal::shuffled(&game, &context, seed, first + lane * u64::from(game.cycle()));
        let plain: Vec<_> = (0..LANES as u64).map(plain).collect();
        for cpu in Cpu::available() {
            shuffler.shuffle(cpu, first);
            for (lane, deal) in plain.iter().enumerate() {
                let mut hands = PerSeat::default();
                let stock = shuffler.deal(&game, lane, &mut hands);
                assert_eq!(hands, deal.hands(&game, &context), "{game:?}");
                assert_eq!(stock, deal.stock_for_rules(&game, &context), "{game:?}");
            }
        }
    }
}

/// `games` are one game under several choices of options.
pub fn each_legal_card_is_equally_likely<G: LaneScoring>(games: &[G], rng: &mut Rng) {
    let mut counts = [[0; SLOTS]; SLOTS + 1];
    for game in games.iter().filter(|game| has_lanes(*game)) {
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
    assert!(counts[5][0] > 1000);
    (2..=SLOTS).filter(|&n| counts[n][0] > 0).for_each(|n| assert_even(&counts[n][..n]));
}
