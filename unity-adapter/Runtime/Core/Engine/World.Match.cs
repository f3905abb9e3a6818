#nullable enable

namespace GasMirror.Core
{
    /// <summary>How a side stands in a round. From Out on, it has lost.</summary>
    internal enum Standing { Absent, Contending, Out, Fallen, Deserted }

    /// <summary>How a player stands in a match.</summary>
    internal enum Presence { Seated, Active, Benched, Spectating, Gone }

    // A client sees few entities, so it searches them where the server keeps lists.
    internal sealed partial class World
    {
        /// <summary>The match's own entity, or null if there is no match.</summary>
        public Entity? MatchState
        {
            get
            {
                if (Rules.Match == null) return null;
                foreach (Entity e in Entities)
                {
                    if (e.Unit == Rules.Match.StateUnit) return e;
                }
                return null;
            }
        }

        /// <summary>False only between the rounds of a match, and before and after them.</summary>
        public bool InPlay => !(MatchState is Entity state) || state.HasTag(Rules.Match!.PhaseTags[(int)MatchPhase.Playing]);

        public bool OfMatch(Entity e) => Rules.Match?.Owns(e.Unit) ?? false;

        public MatchPhase PhaseOfMatch(Entity state)
        {
            int[] tags = Rules.Match!.PhaseTags;
            for (int phase = 0; phase < tags.Length; phase++)
            {
                if (state.HasTag(tags[phase])) return (MatchPhase)phase;
            }
            return MatchPhase.Waiting;
        }

        public Value FieldValue(Entity e, MatchField field) => e.Attrs[Rules.Match!.Fields[(int)field]].Base;

        /// <summary>Reads one of the whole numbers that the server keeps on an entity of the match.</summary>
        public long Field(Entity e, MatchField field) => FieldValue(e, field).Raw / Value.Scale;

        public uint BodyID(Entity player) => unchecked((uint)Field(player, MatchField.Body));

        /// <summary>Returns the entity of the player whose body that is, or null.</summary>
        public Entity? PlayerOf(uint body)
        {
            foreach (Entity e in Entities)
            {
                if (body != 0 && e.Unit == Rules.Match!.PlayerUnit && BodyID(e) == body) return e;
            }
            return null;
        }

        /// <summary>Returns the side that a player is on, or null.</summary>
        public Entity? SideOf(Entity player) => Rules.Match!.Teams.Length == 0 ? player : TeamEntity(player.Team);

        /// <summary>Changes whenever anything that clients are told of the match does. It is 0 if there is none.</summary>
        public ulong MatchStamp()
        {
            if (!(MatchState is Entity state)) return 0;
            ulong stamp = Hashing.Mix(1, (ulong)PhaseOfMatch(state));
            foreach (Entity e in Entities)
            {
                if (!OfMatch(e)) continue;
                stamp = Hashing.Mix(stamp, e.ID, (ulong)e.Team);
                foreach (Start start in Rules.Units[e.Unit].Attributes) stamp = Hashing.Mix(stamp, unchecked((ulong)e.Attrs[start.Attr].Current.Raw));
            }
            return stamp;
        }

        private Entity? TeamEntity(int team)
        {
            foreach (Entity e in Entities)
            {
                if (e.Unit == Rules.Match!.TeamUnit && e.Team == team) return e;
            }
            return null;
        }

        /// <summary>FindSubject for the match, and for the side of a scope's source. A summon's is its summoner's.</summary>
        private bool FindMatchSubject(Subject who, in Scope s, out Entity? e)
        {
            e = null;
            if (mode == Mode.Derive) return false; // the server derives each entity alone
            if (!(MatchState is Entity state)) return true;
            if (who == Subject.TheMatch) e = state;
            else if (s.Source == null) return false;
            else if (Rules.Match!.Teams.Length > 0) e = TeamEntity(s.Team);
            else if (s.Source.Unit == Rules.Match.PlayerUnit) e = s.Source;
            else e = PlayerOf(s.Source.ID) ?? PlayerOf(s.Source.Summoner);
            return true;
        }

        /// <summary>
        /// Whether an action is left out because the match is not in play. Then it reaches only its own source.
        /// Go and the match's own entities may do anything.
        /// </summary>
        private bool Truce(in Scope s, int id, Entity? e)
        {
            if (InPlay || e == null || s.Key.Entity == 0 || s.Source != null && OfMatch(s.Source)) return false;
            return e.ID != s.Key.Entity && Rules.Actions[id].Kind != ActionKind.CreateObject;
        }
    }
}
