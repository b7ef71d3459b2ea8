import { englishActions } from './english-actions';
import { englishThings } from './english-things';
import type { Vocabulary } from './vocabulary';

// Apostrophes are dropped before a word is looked up, so "don't" is listed as "dont".
export const english: Vocabulary = {
  id: 'en',
  verb: 'first',
  head: 'last',
  roles: {
    filler: `ok okay okey k kk yes yeah yea yep yup ya sure nope nah great cool nice perfect awesome excellent
      alright right fine thanks thank_you thx ty cheers hi hey hello hmm hm hmmm mmm um umm uh uhh oh ah ahh ugh argh
      oops whoops wow lol sorry well so now just also too again first firstly finally lastly actually really maybe
      perhaps probably basically simply quickly quick directly properly correctly carefully deeply thoroughly fully completely
      definitely obviously still already yet here there today tomorrow yesterday later soon anyway btw though however
      very quite pretty even ever only together myself yourself else etc back up out over down off away around along
      more a_bit a_little a_lot kind_of sort_of as_well for_me for_us for_now at_all right_now once_more
      one_more_time as_usual as_always as_before like_last_time like_before like_always looks_good sounds_good lgtm
      all_good go_on carry_on keep_going continue proceed resume retry try_again never_mind nevermind no_problem
      no_worries dont_worry i_think i_guess i_mean i_believe i_feel by_the_way of_course in_general wait hold_on
      if_needed if_necessary if_possible if_so if_any asap currently accordingly ultrathink git git_add note fyi q
      question real_quick a_sec for_real this_time like_usual the_usual usual once_again self like_this`,
    lead: `did_you please pls plz kindly can_you could_you would_you will_you can_u can_we could_we shall_we
      should_we lets let_us we_need_to we_have_to you_need_to you_have_to need_to i_need_you_to i_want_you_to
      id_like_you_to i_would_like_you_to i_want_to id_like_to i_would_like_to i_need_to we_want_to we_can you_can
      you_may we_should feel_free_to go_ahead_and go_ahead go_and help_me help_me_to time_to its_time_to try_to
      try_and be_so_kind would_you_mind do_you_mind how_about your_task_is_to do_we_need_to do_i_need_to
      we_also_need_to we_will we_may we_could i_want_you i_prefer_you shouldnt_we why_dont_you why_dont_we
      is_it_possible_to are_you_able_to time_for its_time_for i_need we_need id_like i_would_like can_i_get
      can_i_have could_i_get ready_to gotta this_needs it_needs that_needs ready_for ok_to okay_to good_to`,
    article: `the a an this that these those my our your its their his her it them all any some each every both
      another everything anything something whatever one ones me us other others such same own existing current
      remaining latest last recent few several multiple many much most whole entire unresolved outstanding
      uncommitted`,
    link: `of in on at to for from with by into onto about as via per across through against between under inside within
      upon using like than towards regarding based_on according_to re vs`,
    subject: `i we you he she they im ive id ill weve were youre youve theyre thats theres heres is are was be been being
      am has have had having does did will would could can may might seems seem looks got getting gets let
      said says wrote writes`,
    join: 'and then but or plus and_then after_that afterwards afterward followed_by',
    tail: `because since cause so_that if when whenever while until unless once before after where whether although
      otherwise in_order_to in_case as_long_as such_that especially eg ie`,
    ask: 'why what whats how which who whose is_there are_there do_we do_you do_i did_we have_you have_we',
    not: 'not no isnt arent wasnt werent doesnt didnt hasnt havent cant cannot wont wouldnt couldnt without nothing',
    ban: `dont do_not never stop_using avoid quit no_more no_need_to no_need_for refrain_from should_not shouldnt
      must_not mustnt should_never must_never we_dont we_do_not we_never you_dont_need_to we_dont_need_to
      i_dont_want i_do_not_want i_dont_want_you_to i_dont_like i_hate i_didnt_ask_you_to i_did_not_ask_you_to
      i_didnt_tell_you_to i_did_not_tell_you_to i_never_asked_you_to i_didnt_ask_for told_you_not_to i_told_you_not_to i_said_no why_are_you_using why_do_you_keep you_keep
      not_allowed_to`,
    always: `always from_now_on going_forward in_future in_the_future next_time every_time each_time keep_in_mind
      as_a_rule we_always remember remember_to remember_that reminder i_prefer we_prefer`,
    remind: `you_forgot you_forgot_to you_forgot_about you_didnt you_did_not you_havent you_have_not you_missed
      you_skipped why_didnt_you why_did_you_not why_havent_you dont_forget dont_forget_to do_not_forget_to
      make_sure_to be_sure_to make_sure_you i_keep_telling_you_to i_told_you i_told_you_to i_already_told_you i_said
      as_i_said like_i_said i_asked_you_to how_many_times you_should_have you_were_supposed_to like_i_asked
      as_i_asked i_thought_i_said i_already_said`,
    should: 'should must has_to needs_to ought_to supposed_to belong_in belongs_in',
    contrast: 'instead_of rather_than and_not but_not in_place_of as_opposed_to less fewer too_many too_much',
  },
  actions: englishActions,
  things: englishThings,
  ordinary: `button page screen view tab menu modal dialog form field input label title header footer sidebar card list
    table column row link icon text image colour font style layout component widget panel filter toggle checkbox tooltip
    endpoint route api handler helper hook type interface parameter argument flag variable value property attribute
    model query request data object array string key name id user account config script command test check comment
    message note log docs plan task status version state event action rule default support validation index app server
    staging production build branch commit main database env answer question summary description pattern structure process system tool
    context session format size limit mode level order path location day week month night two three last top bottom left
    allow let hide wrap return pass center align handle enforce require accept reject display go come give turn
    bring sort throw catch call define expose match change know think feel mean happen exist miss maybe please
    click scroll select swap combine separate inline reuse adapt integrate connect cover fill focus provide`,
};
