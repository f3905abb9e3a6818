#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class RulesDecoder
    {
        // Appendix 0 is the brains, which clients are not sent.
        private const int MatchAppendix = 1, MomentsAppendix = 2, TailAppendix = 3, ConditionsAppendix = 4;

        // The parts that end the rules, and that a game may lack. Each is led by its number.
        private void ReadAppendices()
        {
            for (int least = MatchAppendix; reader.More;)
            {
                int number = reader.Index(ConditionsAppendix + 1);
                if (number < least || !reader.More) throw new ProtocolException("bytes are left over that are no appendix in its place");
                if (number == MatchAppendix) rules.Match = ReadMatch();
                else if (number == MomentsAppendix) ReadMoments();
                else if (number == TailAppendix) ReadTail();
                else ReadConditions();
                least = number + 1;
            }
        }
    }
}
