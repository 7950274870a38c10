"""Words that say nothing about what happened, by language. All lists apply at once, so no stream needs a language flag.

A word that carries meaning in another of these languages is left out: German `war` and `die`, French `car` and `son`,
Spanish `sin`, Dutch `door`. Where such a word is frequent, its weight is low anyway.
"""

FUNCTION_WORDS = {
    "English": """
        about above across after again against ago all almost along already also although always am amid among an
        and another any anyone anything are aren around as at away back be because been before behind being below
        between both but by can cannot cant could couldn couldnt did didn didnt do does doesn doesnt doing don done
        dont down during each either else even ever every everyone everything few for from get gets getting go goes
        going gonna got gotta had hadn has hasn have haven having he her here hers herself hes him himself his how
        however if im in into is isn isnt it its itself ive just let lets like ll many may maybe me might more most
        much must my myself neither never no nor not nothing now of off often on once one only onto or other others
        our ours out over own per please quite rather re really said same say says shall she shes should shouldn
        since so some someone something still such than that thats the their theirs them themselves then there
        theres these they theyre this those though through thru thus till to too toward towards under until up upon
        ur us ve very wanna was wasn wasnt we well were weren what whats when where whether which while who whom
        whose why will with within without would wouldn yes yet you your youre yours yourself
    """,
    "social media": """
        amp cc fb haha hahaha htt http https jaja jajaja lmao lol mdr mt oh ok omg ptdr rt smh via vs wtf www
    """,
    "French": """
        afin ai ainsi alors après au aucun aussi autre autres aux avait avant avec avez avoir avons bien ça ce cela
        celle celui ces cest cet cette ceux chaque chez comme contre dans de déjà depuis des donc du elle elles en
        encore entre es est et étaient était été êtes être eu eux faire fait faut ici il ils jamais je jusqu la le
        les leur leurs lors lui ma mais même mes moi moins mon ne ni non nos notre nous ont ou où par parce pas
        pendant peu peut plus pour pourquoi puis qu quand que quel quelle quelques qui quoi rien sa sans se selon
        sera ses si soit sommes sont sous suis sur ta te tes toi toujours tous tout toute toutes très trop tu un une
        va vers veut voici voilà vont vos votre vous
    """,
    "Spanish": """
        ahora al algo algunos allí ante antes aquí así aún aunque cada como con contra cual cuando del desde después
        donde dos durante el ella ellas ellos eres esa ese eso esos esta estaba estamos están estar estas este esto
        estos estoy fue fueron ha había hace hacer hacia han hasta hemos las lo los mas mi mientras mis mismo mucho
        muchos muy nada nosotros nuestra nuestro otra otras otro otros para pero poco por porque puede pues quien
        sea según ser sido siempre sobre somos su sus también tanto tengo ti tiene tienen toda todas todo todos tras
        tus una unas uno unos usted ya yo
    """,
    "Portuguese": """
        agora ainda ao aos aquele até com da das dela dele deles depois ela elas ele eles em essa esse estão estou
        foi foram isso isto já meu minha muito na não nas nem num numa onde os pela pelas pelo pelos pra quando quem
        sem sendo seu seus sua suas também tem tudo um uma vai você vocês
    """,
    "Italian": """
        agli alla alle allo anche ancora che chi ci cosa così cui dai dal dalla degli dei dell della delle dello di
        dopo essere fra gli già hanno ho loro mai mia mio molto nei nel nell nella nelle noi ogni oppure perché più
        poi quale quella quello questa questi questo sarà sei sempre senza sia siamo sono stata stato sugli sui sul
        sull sulla sulle suo tra tutta tutte tutti tutto voi
    """,
    "German": """
        aber als auch auf aus bei beim bis damit dann dass dein dem den denn der dich diese diesem diesen dieser
        dieses doch durch ein eine einem einen einer eines er etwas euch für gegen gibt habe haben hatte hier ich
        ihm ihn ihr ihre ihren immer ist jetzt kann kein keine können mehr mein meine mich mir mit muss nach nicht
        nichts noch nur ob oder ohne schon sehr sein seine seinen seit sich sie sind soll und uns unter viel vom von
        vor warum weil wenn wer werden wie wieder wir wird wo wurde wurden zu zum zur zwischen
    """,
    "Dutch": """
        aan bij daar dat deze dit een geen hebben heeft hem het hij hoe ik jij kan maar meer mij mijn naar niet nog
        nu om omdat onder ons ook op tegen uit veel voor waar wat wel werd wij worden wordt zal ze zich zij zijn zo
        zou
    """,
    "Polish": """
        aby albo ani będą będzie bez bo był była było były być cię co czy czym dla dlaczego gdy gdzie ja jak jaki
        jakie jako jednak jego jej jest jeszcze jeśli już kiedy kto która które którego której który których lub
        mają między mnie może można nad nam nawet nich nie nim niż od oraz po ponad przed przez przy się sobie są
        swoje swoich tak taki takie także tego tej teraz też tych tylko tym więc właśnie za że żeby
    """,
    "Indonesian and Malay": """
        adalah aja akan aku anda antara apa atau bagi bahwa banyak belum bisa bukan dalam dapat dari dengan dgn dia
        gak hanya harus hingga ini itu jadi jika juga kalau kami kamu karena ke kepada kita lagi lebih masih mereka
        oleh pada saat saja sama saya sebagai semua setelah sudah tak tapi telah tentang tersebut tidak untuk yang
        yg
    """,
    "Tagalog": """
        ako ang ay dito hindi ito ka kami kasi kayo ko kung lang mga mo naman natin ng nga nila niya pa sila siya
        yan yung
    """,
    "Turkish": """
        ama bana bir biz böyle bu bunu çok çünkü daha değil diye gibi göre hiç için ile ise kadar ki mı mu nasıl
        neden olan olarak oldu önce sonra şey şimdi şu tüm veya yok
    """,
    "Russian and Ukrainian": """
        без более будет бы был была были было быть вам вас весь во вот все всего всех вы где да даже для до его ее
        если есть еще же за здесь из или им их как когда которые который кто ли между меня мне может мы на над нам
        нас не него нет ни них но ну об он она они от очень перед по под после при про раз себя со так также там
        тебя то тоже только тут ты уже чем через что чтобы эта эти это этого этой этом этот але від вже він вона
        вони де його коли ми під після також це чи ще що щоб як який які
    """,
    "Arabic": """
        إذا إلا إلى إليه أما أمام أن أنا أنت أنه أنها أو أي أيضا الآن التي الذي الذين اللي بعد بعض بل بما به بها بين
        تحت تلك تم ثم جدا حتى حول حيث حين خلال دون ذلك ضد عبر على عليه عليها عليهم عن عند عندما عنه غير فإن فقط في
        فيه فيها قبل قد كان كانت كل كما كيف لا لأن لدى لقد لك لكن لم لما لماذا لن لنا له لها لهم لو لي ليس ما ماذا
        مثل مش مع من منذ منه منها نحن هذا هذه هل هم هنا هناك هو هي وأن وإن وعلى وفي وقد وكان وكل ولا ولكن ولم وما
        ومن وهذا وهو وهي يا يكون
    """,
    "Persian and Urdu": """
        از است اما اگر او این با باید بر برای بود تا خود در را شد شده شود کرد کرده که می نیز ها های هر یک اس اور ایک
        بھی پر تھا سے کا کو کی کے میں نہیں نے ہے ہیں یہ
    """,
    "Hindi": """
        अब इस उस एक और कर का कि किया की के को गया जो तो था थी थे नहीं ने पर भी में यह लिए वह से हम ही हुआ है हैं हो
    """,
    "Hebrew": """
        אבל או אחרי אין אל אם אני את גם הוא היא היה הם זה יש כי כל לא לפני מה על עד עם רק של
    """,
    "Greek": """
        από για δεν είναι ένα θα και με μια να οι που σε στα στη στην στις στο στον τα τη την της τις το τον του
        τους των
    """,
}
