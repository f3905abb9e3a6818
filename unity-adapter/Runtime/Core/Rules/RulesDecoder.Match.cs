#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class RulesDecoder
    {
        private const int MaxObjectives = 32;

        private MatchDef ReadMatch()
        {
            var match = new MatchDef
            {
                Teams = List(() => reader.Range(1, rules.Teams.Length - 1)),
                Players = reader.Range(1, Tables.MaxEntries),
                Rounds = reader.Range(1, Tables.MaxEntries),
                Score = reader.Range(Tables.None, rules.Attributes.Length - 1),
                Objectives = List(ReadObjective, MaxObjectives),
                Ready = Bit(reader.Flags(1), 0), // the server's own terms have the next bit
            };
            match.Link(rules);
            return match;
        }

        private ObjectiveDef ReadObjective() =>
            new ObjectiveDef { Name = Name(), Text = Name(), Target = reader.Range(Tables.None, rules.Tags.Length - 1) };
    }
}
