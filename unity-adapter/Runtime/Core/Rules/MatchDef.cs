#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>An attribute in which the server keeps a number of a match's. Its name is Match. and this.</summary>
    internal enum MatchField
    {
        Round, Deadline, Outcome, Cause, Winner,
        Wins, Standing, Objective, Target, TargetX, TargetY, TargetZ, Armed,
        Body, Unit, Ready, Presence,
        Count, // how many there are
    }

    internal sealed class ObjectiveDef
    {
        public string Name = "", Text = "";
        public int Target; // a tag; optional
    }

    /// <summary>What clients know of how a game is won. A match is made of entities with no body, of three built-in units.</summary>
    internal sealed class MatchDef
    {
        /// <summary>Those of the players. With none, each player is a side.</summary>
        public int[] Teams = Array.Empty<int>();
        public int Players, Rounds;
        public bool Ready;
        public int Score; // an attribute of a side; optional
        public ObjectiveDef[] Objectives = Array.Empty<ObjectiveDef>();

        // Set by Link.
        public int StateUnit, TeamUnit, PlayerUnit;
        public readonly int[] Fields = new int[(int)MatchField.Count];
        public readonly int[] PhaseTags = new int[(int)MatchPhase.Over + 1];

        public int SideUnit => Teams.Length == 0 ? PlayerUnit : TeamUnit;

        public bool Owns(int unit) => unit == StateUnit || unit == TeamUnit || unit == PlayerUnit;

        /// <summary>Finds what the server made up by its names.</summary>
        public void Link(Tables rules)
        {
            StateUnit = BuiltIn(rules.Units, u => u.Name, "State");
            TeamUnit = BuiltIn(rules.Units, u => u.Name, "Team");
            PlayerUnit = BuiltIn(rules.Units, u => u.Name, "Player");
            for (int i = 0; i < Fields.Length; i++) Fields[i] = BuiltIn(rules.Attributes, a => a.Name, ((MatchField)i).ToString());
            for (int i = 0; i < PhaseTags.Length; i++) PhaseTags[i] = BuiltIn(rules.Tags, t => t.Name, ((MatchPhase)i).ToString());
        }

        private static int BuiltIn<T>(T[] table, Func<T, string> nameOf, string part)
        {
            string name = "Match." + part;
            int id = Array.FindLastIndex(table, entry => nameOf(entry) == name);
            return id >= 0 ? id : throw new ProtocolException($"the rules have a match, but not {name}");
        }
    }
}
