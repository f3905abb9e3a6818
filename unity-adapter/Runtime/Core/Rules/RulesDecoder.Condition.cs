#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class RulesDecoder
    {
        private readonly List<Requirement> requirements = new(); // read so far

        // The appendix of requirements' conditions, and of actions' chances and branches.
        private void ReadConditions()
        {
            Sparse(requirements.ToArray(), q => q.When = ReadFormula());
            Sparse(rules.Actions, a => (a.Chance, a.Do, a.Else) = (ReadFormula(), Actions(), Actions()));
        }

        // A read of an attribute or a tag has a code for the source, and the next for the target.
        // For any other subject, Of and that subject come first.
        private (Opcode, Subject) ReadOpcode()
        {
            const Opcode Of = (Opcode)63;
            var code = (Opcode)UpTo((int)Of);
            if (code is Opcode.Attr + 1 or Opcode.Tag + 1) return (code - 1, Subject.Target);
            Subject who = code == Of ? ReadSubject() : Subject.Source;
            Opcode op = code == Of ? (Opcode)reader.Index((int)Opcode.Count) : code;
            bool valid = code == Of ? op.HasSubject() : op < Opcode.Count;
            return valid ? (op, who) : throw new ProtocolException($"opcode {(int)op} is unknown, or has no subject");
        }
    }
}
