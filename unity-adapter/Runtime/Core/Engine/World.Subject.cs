#nullable enable

namespace GasMirror.Core
{
    /// <summary>An entity that a formula reads, or that an action goes to.</summary>
    internal enum Subject : byte
    {
        Source,
        Target,
        Aim,
        Summoner,
        TheMatch,
        TheSide,
        Count, // how many there are
    }

    internal sealed partial class World
    {
        /// <summary>
        /// Finds who a subject is in a scope whose recipient is target, or null for nobody.
        /// It returns false if that is someone whom this client is not sent.
        /// </summary>
        private bool FindSubject(Subject who, in Scope s, Entity? target, out Entity? e)
        {
            e = null;
            switch (who)
            {
                case Subject.Source:
                    e = s.Source;
                    return e != null;
                case Subject.Target:
                    e = target;
                    return true;
                case Subject.Summoner:
                    return s.Source != null && LookUp(s.Source.Summoner, target, out e);
                case Subject.TheMatch:
                case Subject.TheSide:
                    return FindMatchSubject(who, s, out e);
                case Subject.Aim:
                    return LookUp(s.AimedAt(target), target, out e);
            }
            return true;
        }

        /// <summary>Finds a subject by its ID. Deriving knows only the entity in hand, since the server derives each alone.</summary>
        private bool LookUp(uint id, Entity? inHand, out Entity? e)
        {
            if (id == (inHand?.ID ?? 0)) e = inHand;
            else e = mode == Mode.Derive ? null : Entity(id);
            return e != null || id == 0;
        }

        /// <summary>Runs an action for the subject that it goes to, if there is one.</summary>
        private void ActOnSubject(ref Scope s, int id)
        {
            if (!FindSubject(Rules.Actions[id].Subject, s, FirstTarget(s), out Entity? e)) DoubterOf(s.Source, Grade.Firm).ActOnSubject(id);
            else if (e != null) ActOn(ref s, id, e);
        }

        private readonly partial struct Doubter
        {
            /// <summary>An action that goes to a subject. The doubter does not follow who was aimed at, so that may be anyone.</summary>
            public void ActOnSubject(int id)
            {
                Subject who = Rules.Actions[id].Subject;
                bool known = w.FindSubject(who, new Scope { Source = source }, null, out Entity? e);
                if (!known || who == Subject.Aim) ActOnAnyone(id);
                else if (e != null) ActOn(id, e);
            }

            public void ActOnAnyone(int id)
            {
                if (!Add(Anchor, DoubtKind.Shape, id, SourceID)) return;
                foreach (Entity e in w.Entities)
                {
                    if (MayPick(Rules.Actions[id].Filter, e)) ActOn(id, e);
                }
            }
        }
    }
}
