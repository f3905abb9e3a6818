#nullable enable
using System;
using System.Collections.Generic;
using GasMirror.Core;
using UnityEngine;

namespace GasMirror
{
    /// <summary>How a room's match stands, as the server last said. Only <see cref="TimeLeft"/> moves: any other change brings a new one.</summary>
    public sealed class MatchStatus
    {
        readonly SmoothClock clock;
        readonly long deadline;
        readonly MatchAttributes attributes;

        internal MatchStatus(World world, Entity state, uint self, SmoothClock clock)
        {
            MatchDef def = world.Rules.Match!;
            this.clock = clock;
            deadline = world.Field(state, MatchField.Deadline);
            attributes = new MatchAttributes(world, state);
            Phase = world.PhaseOfMatch(state);
            Round = (int)world.Field(state, MatchField.Round);
            RoundsToWin = def.Rounds;
            LeastPlayers = def.Players;
            NeedsReady = def.Ready;
            Outcome = (MatchOutcome)world.Field(state, MatchField.Outcome);
            Cause = (MatchCause)world.Field(state, MatchField.Cause);

            var sides = new List<MatchSide>();
            foreach (Entity e in world.Entities)
            {
                if (e.Unit == def.SideUnit && (TakesPart(world, e) || world.Field(e, MatchField.Standing) != (long)Standing.Absent)) sides.Add(new MatchSide(world, e));
            }
            var players = new List<MatchPlayer>();
            foreach (Entity e in world.Entities)
            {
                if (e.Unit == def.PlayerUnit && TakesPart(world, e)) players.Add(new MatchPlayer(world, e, sides.Find(side => side.Id == world.SideOf(e)?.ID)));
            }
            Scores = sides;
            Players = players;
            Winner = sides.Find(side => side.Id == world.Field(state, MatchField.Winner));
            Self = players.Find(player => player.Id == self);
            Objectives = (Self?.Side ?? (sides.Count > 0 ? sides[0] : null))?.Objectives ?? Array.Empty<MatchObjective>();
        }

        /// <summary>The stage that it is in.</summary>
        public MatchPhase Phase { get; }

        /// <summary>Seconds until the phase ends, or infinity. It falls smoothly between ticks.</summary>
        public float TimeLeft => clock.UntilEnd(deadline);

        /// <summary>The round, from 1. It is 0 before the first.</summary>
        public int Round { get; }

        /// <summary>How many rounds a side must win.</summary>
        public int RoundsToWin { get; }

        /// <summary>How many players it takes to start.</summary>
        public int LeastPlayers { get; }

        /// <summary>Whether each must call <see cref="GasMirrorClient.SetReady"/>.</summary>
        public bool NeedsReady { get; }

        /// <summary>Each team that players may be on, or each player in a game with no teams.</summary>
        public IReadOnlyList<MatchSide> Scores { get; }

        /// <summary>Those who play, or wait to.</summary>
        public IReadOnlyList<MatchPlayer> Players { get; }

        /// <summary>This client's entry of <see cref="Players"/>, or null for a spectator.</summary>
        public MatchPlayer? Self { get; }

        /// <summary>The objectives in their order, with the progress of this client's side, or else of the first.</summary>
        public IReadOnlyList<MatchObjective> Objectives { get; }

        /// <summary>How the last round ended during a pause, and how the match did when it is over.</summary>
        public MatchOutcome Outcome { get; }

        /// <summary>What brought that about.</summary>
        public MatchCause Cause { get; }

        /// <summary>The side that won it, or null.</summary>
        public MatchSide? Winner { get; }

        /// <summary>Whether that is this client's side.</summary>
        public bool Won => Winner != null && Winner == Self?.Side;

        /// <summary>Returns one of the match's own attributes, or 0.</summary>
        public float GetAttribute(string name) => attributes.Get(name);

        static bool TakesPart(World world, Entity e) => world.Field(e, MatchField.Presence) < (long)Presence.Spectating;
    }

    /// <summary>A team, or a player in a game with no teams.</summary>
    public sealed class MatchSide
    {
        readonly MatchAttributes attributes;

        internal MatchSide(World world, Entity e)
        {
            MatchDef def = world.Rules.Match!;
            attributes = new MatchAttributes(world, e);
            Id = e.ID;
            Team = world.Rules.Teams[e.Team];
            PlayerId = world.BodyID(e);
            Score = def.Score == Tables.None ? 0 : e.Attrs[def.Score].Current.ToFloat();
            Wins = (int)world.Field(e, MatchField.Wins);
            IsOut = world.Field(e, MatchField.Standing) >= (long)Standing.Out;
            var objectives = new MatchObjective[def.Objectives.Length];
            for (int i = 0; i < objectives.Length; i++) objectives[i] = new MatchObjective(world, e, i);
            Objectives = objectives;
        }

        /// <summary>The id of the side's own entity, as in events.</summary>
        public uint Id { get; }

        /// <summary>The team's name. It is empty in a game with no teams.</summary>
        public string Team { get; }

        /// <summary>In a game with no teams, the netId of the player's entity, or 0.</summary>
        public uint PlayerId { get; }

        /// <summary>Its score, or 0 in a match with none.</summary>
        public float Score { get; }

        /// <summary>How many rounds it has won.</summary>
        public int Wins { get; }

        /// <summary>Whether it has lost this round.</summary>
        public bool IsOut { get; }

        /// <summary>The objectives in their order, with its progress.</summary>
        public IReadOnlyList<MatchObjective> Objectives { get; }

        /// <summary>Returns one of the attributes that the game's files give a team, or 0.</summary>
        public float GetAttribute(string name) => attributes.Get(name);
    }

    /// <summary>One who plays in a match, or waits to.</summary>
    public sealed class MatchPlayer
    {
        internal MatchPlayer(World world, Entity e, MatchSide? side)
        {
            long unit = world.Field(e, MatchField.Unit) - 1;
            Id = e.ID;
            NetId = world.BodyID(e);
            Unit = unit >= 0 && unit < world.Rules.Units.Length ? world.Rules.Units[unit].Name : "";
            Team = world.Rules.Teams[e.Team];
            Side = side;
            IsReady = world.Field(e, MatchField.Ready) != 0;
            IsBenched = world.Field(e, MatchField.Presence) == (long)Presence.Benched;
        }

        /// <summary>It stays the same when the player changes its unit.</summary>
        public uint Id { get; }

        /// <summary>The netId of its entity, which may be out of view, or 0 while it has none.</summary>
        public uint NetId { get; }

        /// <summary>The unit that it plays. It is empty until it has had one.</summary>
        public string Unit { get; }

        /// <summary>Its team, or empty.</summary>
        public string Team { get; }

        /// <summary>Its entry of <see cref="MatchStatus.Scores"/>, or null if its team is not one of the players'.</summary>
        public MatchSide? Side { get; }

        /// <summary>Whether it is ready for the next match.</summary>
        public bool IsReady { get; }

        /// <summary>Whether it came late, and waits for the next round.</summary>
        public bool IsBenched { get; }
    }

    /// <summary>A step toward winning a round.</summary>
    public sealed class MatchObjective
    {
        internal MatchObjective(World world, Entity side, int index)
        {
            ObjectiveDef def = world.Rules.Match!.Objectives[index];
            long done = world.Field(side, MatchField.Objective);
            Name = def.Name;
            Text = def.Text;
            Target = def.Target == Tables.None ? "" : world.Rules.Tags[def.Target].Name;
            IsDone = index < done;
            IsCurrent = index == done;
            if (!IsCurrent) return;
            TargetId = unchecked((uint)world.Field(side, MatchField.Target));
            Place = new Vector3(Coordinate(MatchField.TargetX), Coordinate(MatchField.TargetY), Coordinate(MatchField.TargetZ));

            float Coordinate(MatchField field) => world.FieldValue(side, field).ToFloat();
        }

        /// <summary>Its name in the game's files.</summary>
        public string Name { get; }

        /// <summary>What players are told.</summary>
        public string Text { get; }

        /// <summary>A tag on what to kill, use or reach, or empty.</summary>
        public string Target { get; }

        /// <summary>Whether it is done.</summary>
        public bool IsDone { get; }

        /// <summary>Whether it is the first that is not.</summary>
        public bool IsCurrent { get; }

        /// <summary>The netId of a target of the current objective, which may be out of view, or 0.</summary>
        public uint TargetId { get; }

        /// <summary>A place within 2 units of that target.</summary>
        public Vector3 Place { get; }
    }

    /// <summary>A copy of an entity's current values.</summary>
    internal readonly struct MatchAttributes
    {
        readonly Tables rules;
        readonly Attr[] values;

        public MatchAttributes(World world, Entity e) => (rules, values) = (world.Rules, (Attr[])e.Attrs.Clone());

        public float Get(string name) => rules.AttrByName.TryGetValue(name, out int id) ? values[id].Current.ToFloat() : 0;
    }
}
